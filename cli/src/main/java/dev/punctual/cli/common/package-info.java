/** The options, inputs and outputs that several commands share. */
package dev.punctual.cli.common;
