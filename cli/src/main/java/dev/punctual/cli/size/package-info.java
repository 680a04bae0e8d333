/** {@code size}: the smallest cluster that meets a deadline. */
package dev.punctual.cli.size;
