package dev.skep.qtests;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.junit.Assert.assertEquals;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.core.importer.Locations;
import dev.skep.compiler.codegen.KernelCache;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.warehouse.TableLayouts;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Test;

/** Holds the code to the map in docs/architecture.md. */
public class ArchitectureTest {
  /** Each module's folder, and the modules that it may use. */
  private static final Map<String, String> MAP =
      Map.ofEntries(
          Map.entry("exec/core", ""),
          Map.entry("exec/functions", "exec/core"),
          Map.entry("exec/formats", "exec/core exec/functions"),
          Map.entry("exec/runtime", "exec/core exec/functions exec/formats"),
          Map.entry("exec/cluster", "exec/core exec/functions exec/formats exec/runtime"),
          Map.entry("semantic", "exec/core exec/functions exec/formats"),
          Map.entry("hive", "exec/core exec/functions exec/formats semantic"),
          Map.entry("hooks", "exec/core exec/formats semantic"),
          Map.entry("tables", "exec/core exec/formats exec/runtime semantic"),
          Map.entry(
              "compiler", "exec/core exec/functions exec/formats exec/runtime semantic tables"),
          Map.entry(
              "session",
              "exec/core exec/functions exec/formats exec/runtime exec/cluster semantic hooks tables compiler"),
          Map.entry(
              "server",
              "exec/core exec/functions exec/formats exec/cluster semantic hooks compiler session"),
          Map.entry("cli", "exec/core exec/functions exec/formats semantic session"));

  /** Skep's own classes, without the tests. */
  static final JavaClasses PRODUCT = importProduct();

  private static JavaClasses importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    // No module depends on hive, so its classes are not on the class path.
    Stream<Location> hive =
        HiveClasses.installedJars().stream()
            .filter(jar -> jar.getFileName().toString().startsWith("skep-hive"))
            .map(jar -> Location.of(URI.create("jar:" + jar.toUri() + "!/")));
    return new ClassFileImporter()
        .importLocations(Stream.concat(Locations.ofPackage("dev.skep").stream(), hive).toList())
        .that(describe("are in a module", type -> moduleOf(type).isPresent()));
  }

  /** The module that has the class's source, or its grammar. */
  private static Optional<String> moduleOf(JavaClass type) {
    String path = type.getName().replaceFirst("[$_].*", "").replace('.', '/');
    return MAP.keySet().stream()
        .filter(
            module ->
                Files.exists(Path.of("..", module, "src/main/java", path + ".java"))
                    || Files.exists(Path.of("..", module, "src/main/antlr3", path + ".g")))
        .findFirst();
  }

  private static final Map<String, Set<JavaClass>> MODULES =
      PRODUCT.stream().collect(groupingBy(type -> moduleOf(type).orElseThrow(), toSet()));

  private static DescribedPredicate<JavaClass> in(String... modules) {
    return describe(
        "are in " + List.of(modules),
        type -> Stream.of(modules).anyMatch(module -> MODULES.get(module).contains(type)));
  }

  @Test
  public void theMapHasEveryModule() throws IOException {
    Set<String> built =
        Pattern.compile("<module>(.*)</module>")
            .matcher(Files.readString(Path.of("../pom.xml")))
            .results()
            .map(module -> module.group(1))
            .filter(module -> !module.matches("qtests|distribution|benchmark.*"))
            .collect(toSet());
    assertEquals(built, MODULES.keySet());
  }

  @Test
  public void eachModuleUsesOnlyThoseThatTheMapAllows() {
    MAP.forEach(
        (module, allowed) -> {
          Set<String> others = new TreeSet<>(MAP.keySet());
          others.removeAll(List.of((module + " " + allowed).split(" ")));
          noClasses()
              .that(in(module))
              .should()
              .dependOnClassesThat(in(others.toArray(String[]::new)))
              .check(PRODUCT);
        });
  }

  @Test
  public void onlyHiveUsesHivesJarsAndOnlyClusterUsesYarn() {
    noClasses()
        .that(not(in("hive")))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.apache.hadoop.hive..", "org.apache.hive..")
                .and(not(resideInAnyPackage("org.apache.hive.service.rpc.thrift"))))
        .check(PRODUCT);
    noClasses()
        .that(not(in("hive", "server")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hive..", "org.apache.thrift..")
        .check(PRODUCT);
    noClasses()
        .that(not(in("exec/cluster")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.yarn..")
        .check(PRODUCT);
    noClasses()
        .that(in("exec/core", "exec/functions", "semantic", "hooks", "compiler"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(PRODUCT);
  }

  /** They may name formats and locations, which the catalog records. */
  @Test
  public void analysisAndHooksNeitherRunTasksNorOpenTables() {
    noClasses()
        .that(in("semantic", "hooks"))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "dev.skep.exec.task", "dev.skep.exec.memory", "dev.skep.exec.format.*")
                .or(assignableTo(Volume.class)))
        .check(PRODUCT);
  }

  @Test
  public void onlyTableLayoutsKnowsWhichLayoutATableHas() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.skep.tables.directory", "dev.skep.tables.acid")
        .and()
        .doNotBelongToAnyOf(TableLayouts.class)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.skep.tables.directory", "dev.skep.tables.acid")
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
  public void whatSessionsShareIsInTheirEngine() {
    noFields()
        .that()
        .areStatic()
        .should()
        .notBeFinal()
        .orShould()
        .haveRawType(
            assignableTo(Executor.class)
                .or(assignableTo(MemoryBudget.class))
                .or(assignableTo(KernelCache.class)))
        .check(PRODUCT);
    noClasses()
        .should()
        .callMethod(System.class, "setOut", PrintStream.class)
        .orShould()
        .callMethod(System.class, "setErr", PrintStream.class)
        .check(PRODUCT);
  }

  @Test
  public void oneNameMeansOneClass() {
    Map<String, List<JavaClass>> byName =
        PRODUCT.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(groupingBy(JavaClass::getSimpleName));
    assertEquals(
        List.of(), byName.values().stream().filter(classes -> classes.size() > 1).toList());
  }

  @Test
  public void packagesHaveNoCycles() {
    slices().matching("dev.skep.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
