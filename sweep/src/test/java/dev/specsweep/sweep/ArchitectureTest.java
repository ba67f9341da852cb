package dev.specsweep.sweep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.specsweep.limits.Runner;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-"))
          .importPackages("dev.specsweep");

  private static final List<String> PIPELINE =
      Stream.of(
              "config",
              "spec",
              "format",
              "project",
              "testbed",
              "cache",
              "exec",
              "schedule",
              "results",
              "command",
              "report",
              "cli")
          .map(name -> "dev.specsweep.sweep." + name + "..")
          .toList();

  @Test
  void noPackagesOfAnyModuleFormACycle() {
    slices().matching("dev.specsweep.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noStageKnowsALaterOne() {
    for (int stage = 1; stage < PIPELINE.size(); stage++) {
      noClasses()
          .that()
          .resideInAnyPackage(PIPELINE.subList(0, stage).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(PIPELINE.get(stage))
          .check(CLASSES);
    }
  }

  @ParameterizedTest
  @CsvSource({"org.tomlj..,dev.specsweep.sweep.config", "picocli..,dev.specsweep.sweep.cli"})
  void oneLibraryStaysInOnePackage(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @Test
  void noFormatStartsAProcess() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.specsweep.sweep.format..", "dev.specsweep.classifier..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Runner.class, ProcessBuilder.class)
        .check(CLASSES);
  }
}
