<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.punctual</groupId>
    <artifactId>punctual</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spark-plugin</artifactId>
  <description>The plugin, its scheduler backend and the API for deadlines</description>

  <dependencies>
    <dependency>
      <groupId>dev.punctual</groupId>
      <artifactId>core-algorithms</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>${spark.oldest.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
    </dependency>
    <!-- A real HDFS to read event logs from, in the version of the oldest Spark's client. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>3.3.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Spark 3.5 also runs on Java 8 and 11. What it loads by name must load there, to step aside. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <implicit>none</implicit>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>dev/punctual/spark/PunctualPlugin.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>entry-points</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <includes>
                <include>dev/punctual/spark/PunctualPlugin.java</include>
              </includes>
              <proc>none</proc>
              <compilerArgs combine.self="override">
                <arg>-Xlint:-options</arg>
              </compilerArgs>
              <failOnWarning>false</failOnWarning>
              <showWarnings>false</showWarnings>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The jar that users add to Spark: this module, the core, and EJML under a name of ours. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>bundle</shadedClassifierName>
              <finalName>punctual</finalName>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>dev.punctual:*</include>
                  <include>org.ejml:*</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>dev.punctual:core-algorithms</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.ejml:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.ejml</pattern>
                  <shadedPattern>dev.punctual.shaded.ejml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>pabeles</pattern>
                  <shadedPattern>dev.punctual.shaded.pabeles</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
