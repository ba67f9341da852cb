<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.specsweep</groupId>
    <artifactId>specsweep</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>specsweep-classifier</artifactId>
  <description>Turns endings and output into a verdict and a cause.</description>

  <dependencies>
    <dependency>
      <groupId>dev.specsweep</groupId>
      <artifactId>specsweep-limits</artifactId>
      <!-- It takes only values from limits, such as endings, and so needs no native code. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
  </dependencies>
</project>
