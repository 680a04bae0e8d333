/** {@code history}: estimates from old event logs. */
package dev.punctual.cli.history;
