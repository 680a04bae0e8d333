/** {@code train}: models for the learned policies. */
package dev.punctual.cli.train;
