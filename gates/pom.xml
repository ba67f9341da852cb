<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.specsweep</groupId>
    <artifactId>specsweep</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>specsweep-gates</artifactId>
  <description>The checks that CI runs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.specsweep</groupId>
      <artifactId>specsweep-record</artifactId>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
    </dependency>
  </dependencies>
</project>
