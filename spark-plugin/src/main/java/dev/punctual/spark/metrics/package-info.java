/** Tells machines how deadlines fare: counters and gauges, and the listeners of users. */
package dev.punctual.spark.metrics;
