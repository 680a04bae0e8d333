/** {@code replay}: what a log, a workload or a trace would do under other policies and clusters. */
package dev.punctual.cli.replay;
