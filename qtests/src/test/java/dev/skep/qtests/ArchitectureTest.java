package dev.skep.qtests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.Test;

/** Holds the layers of docs/architecture.md. */
public class ArchitectureTest {
  /** Skep's own classes, without the tests. */
  static final JavaClasses PRODUCT = importProduct();

  private static JavaClasses importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(
            location -> !location.asURI().toString().matches(".*Test(\\$.*)?\\.class"))
        .importPackages(
            "dev.skep.exec",
            "dev.skep.semantic",
            "dev.skep.hooks",
            "dev.skep.tables",
            "dev.skep.compiler",
            "dev.skep.session",
            "dev.skep.cli");
  }

  @Test
  public void eachModuleUsesOnlyThoseBelowIt() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("exec")
        .definedBy("dev.skep.exec..")
        .layer("semantic")
        .definedBy("dev.skep.semantic..")
        .layer("hooks")
        .definedBy("dev.skep.hooks..")
        .layer("compiler")
        .definedBy("dev.skep.compiler..")
        .whereLayer("exec")
        .mayNotAccessAnyLayer()
        .whereLayer("semantic")
        .mayOnlyAccessLayers("exec")
        .whereLayer("hooks")
        .mayOnlyAccessLayers("exec", "semantic")
        .check(PRODUCT);
  }

  @Test
  public void analysisAndHooksKnowNothingOfHowJobsRun() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.skep.semantic..", "dev.skep.hooks..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(
                    "job",
                    "local",
                    "cluster",
                    "mapreduce",
                    "yarn",
                    "operator",
                    "hash",
                    "block",
                    "memory")
                .map(name -> "dev.skep.exec." + name + "..")
                .toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  public void onlyTheCommandLineTouchesTheProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.skep.cli")
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Throwable.class, "printStackTrace")
        .check(PRODUCT);
  }

  @Test
  public void packagesHaveNoCycles() {
    slices().matching("dev.skep.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
