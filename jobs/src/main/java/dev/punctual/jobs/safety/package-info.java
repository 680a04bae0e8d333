/**
 * Applications that try to make Punctual fail, hang or change a job. The scripts {@code
 * system-tests/faults}, {@code matrix} and {@code endurance} run them.
 */
package dev.punctual.jobs.safety;
