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
  <description>Any release of Spark, with its clients for cluster managers, for the matrix. The build leaves it out.</description>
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

  <profiles>
    <!-- Spark 3's distribution has this jar, for the filter that YARN puts before the UI. -->
    <profile>
      <id>spark-3</id>
      <activation>
        <property>
          <name>scala.version</name>
          <value>2.12</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-yarn-server-web-proxy</artifactId>
          <version>3.3.4</version>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>spark-4</id>
      <activation>
        <property>
          <name>scala.version</name>
          <value>!2.12</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-kubernetes_${scala.version}</artifactId>
          <version>${spark.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
