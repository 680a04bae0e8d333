/**
 * SQL's {@code DEADLINE} hint. Analysis turns it into a mark on the plan, and each job finds that
 * mark through its execution. No thread or session holds anything, so nothing can leak.
 */
package dev.punctual.spark.hint;
