/**
 * Times every offline command and the Java API. Start from {@link
 * dev.punctual.benchmarks.speed.Speed}.
 */
package dev.punctual.benchmarks.speed;
