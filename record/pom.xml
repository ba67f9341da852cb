<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.specsweep</groupId>
    <artifactId>specsweep</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>specsweep-record</artifactId>
  <description>The record and the measurement log.</description>

  <dependencies>
    <dependency>
      <groupId>dev.specsweep</groupId>
      <artifactId>specsweep-limits</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.specsweep</groupId>
      <artifactId>specsweep-classifier</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
