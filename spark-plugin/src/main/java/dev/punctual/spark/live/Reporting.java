package dev.punctual.spark.live;

import dev.punctual.spark.journal.Redactor;

/** Where the tracker's reports get their tasks, what they must hide, and who hears of them. */
public record Reporting(TaskLog tasks, Redactor redactor, Audience audience) {}
