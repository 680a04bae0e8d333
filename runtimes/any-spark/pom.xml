<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.punctual</groupId>
    <artifactId>runtimes</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>any-spark</artifactId>
  <description>Any release of Spark, with its YARN client, for the matrix. The build leaves it out.</description>
  <packaging>pom</packaging>

  <properties>
    <spark.version>${spark.newest.version}</spark.version>
    <scala.version>2.13</scala.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.version}</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-yarn_${scala.version}</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/target/${spark.version}</directory>
  </build>
</project>
