/** {@code broker}: jobs replayed over several clusters. */
package dev.punctual.cli.broker;
