/** {@code submit}: spark-submit with the plugin on, its progress, and the choice of a cluster. */
package dev.punctual.cli.submit;
