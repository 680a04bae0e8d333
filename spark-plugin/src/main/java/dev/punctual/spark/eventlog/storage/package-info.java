/** Where the bytes of event logs come from: disks, Hadoop and zips, under any codec. */
package dev.punctual.spark.eventlog.storage;
