/**
 * What is kept of each query with a deadline, for the tab, event logs and DataFrames. Needs no
 * Spark.
 */
package dev.punctual.spark.journal;
