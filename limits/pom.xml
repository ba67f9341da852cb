<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.specsweep</groupId>
    <artifactId>specsweep</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>specsweep-limits</artifactId>
  <description>Runs one command under bounds and says exactly how it ended.</description>

  <properties>
    <!-- scripts/release sets this, and lays its own helpers beside their sources. -->
    <prebuilt-helpers>false</prebuilt-helpers>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna-jpms</artifactId>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna-platform-jpms</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.oshi</groupId>
      <artifactId>oshi-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-exec</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/c</directory>
        <targetPath>dev/specsweep/limits/helper</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>compile-helper</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${prebuilt-helpers}</skip>
              <executable>cc</executable>
              <workingDirectory>${project.basedir}/src/main/c</workingDirectory>
              <arguments>
                <argument>-O2</argument>
                <argument>-Wall</argument>
                <argument>-Wextra</argument>
                <argument>-Werror</argument>
                <argument>-o</argument>
                <argument>${project.build.outputDirectory}/dev/specsweep/limits/helper/${os.name}-${os.arch}</argument>
                <argument>helper.c</argument>
                <argument>platform.c</argument>
                <argument>confine.c</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
