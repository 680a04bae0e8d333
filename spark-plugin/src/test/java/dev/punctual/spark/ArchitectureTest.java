package dev.punctual.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.punctual");

  @Test
  void onlyTheApiTheBackendAndTheTabKnowSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.punctual.spark", "dev.punctual.spark.backend", "..hint", "..ui")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..")
        .check(CLASSES);
  }

  @Test
  void onlyTheBackendAndTheTabKnowSparksInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.punctual.spark.backend", "dev.punctual.spark.ui")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark.scheduler..", "org.apache.spark.sql.execution..")
        .check(CLASSES);
  }

  @Test
  void nothingNamesTheWebTypesThatDifferBetweenSparks() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javax.servlet..", "jakarta.servlet..", "org.sparkproject.jetty..")
        .check(CLASSES);
  }

  @Test
  void theCoreKnowsNeitherHadoopNorThePlugin() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.punctual.spark..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "dev.punctual.spark..")
        .check(CLASSES);
  }

  @Test
  void whatRunsInTheDriverNeedsNoLibraryButTheJdk() {
    classes()
        .that()
        .resideInAnyPackage(
            "..input..",
            "..model..",
            "..plan..",
            "..pass..",
            "..dispatch..",
            "..policy..",
            "..estimate..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "org.jspecify..", "dev.punctual..")
        .check(CLASSES);
  }

  @Test
  void onlyTheNetworkKnowsEjmlAndNoPublicSignatureNamesIt() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.punctual.learn")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.ejml..")
        .check(CLASSES);
    Stream<JavaClass> visible =
        CLASSES.stream()
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    assertThat(visible).noneMatch(type -> type.getName().startsWith("org.ejml"));
  }

  @Test
  void noCallDependsOnTheScalaVersionsSeq() {
    noClasses()
        .should()
        .callCodeUnitWhere(
            DescribedPredicate.describe("takes or returns a Seq", ArchitectureTest::usesSeq))
        .check(CLASSES);
  }

  private static boolean usesSeq(JavaCall<?> call) {
    String types = call.getTarget().getFullName() + call.getTarget().getRawReturnType().getName();
    return types.matches(".*scala\\.collection\\.(Indexed)?Seq\\b.*");
  }
}
