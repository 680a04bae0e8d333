"""Prints the path of the plugin's jar, for --jars."""

from punctual import jar

print(jar())
