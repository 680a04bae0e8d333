/** What users type: durations, amounts and names, and the exception for a mistake in any input. */
package dev.punctual.input;
