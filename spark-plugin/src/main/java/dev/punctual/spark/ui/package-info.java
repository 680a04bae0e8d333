/**
 * The Punctual tab, in a live driver and in the History Server. Its pages are made from a {@link
 * dev.punctual.spark.ui.Source} and a {@link dev.punctual.spark.ui.Site}, and need no Spark.
 */
package dev.punctual.spark.ui;
