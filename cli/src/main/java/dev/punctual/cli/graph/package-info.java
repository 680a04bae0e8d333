/**
 * The commands on task graphs: {@code plan}, {@code tradeoff}, {@code generate} and {@code
 * compare}.
 */
package dev.punctual.cli.graph;
