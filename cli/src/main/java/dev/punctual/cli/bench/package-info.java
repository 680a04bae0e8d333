/** {@code demo} and {@code bench}: Spark applications that race Punctual against stock Spark. */
package dev.punctual.cli.bench;
