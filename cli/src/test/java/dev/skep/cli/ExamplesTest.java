package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/** Builds and runs what examples/ holds, as the manual tells a user to. */
public class ExamplesTest {
  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void theHookLoadsFromAnyOfThreePlaces() throws IOException {
    Path jars = Files.createDirectory(skep.path("jars"));
    String jar = jars.resolve("hook.jar").toString();
    runTool("jar", "cf", jar, "-C", compile("hook/LimitResults.java").toString(), ".");
    String script =
        """
        set hive.semantic.analyzer.hook=LimitResults;
        set example.limit=2;
        SELECT a FROM (SELECT explode(array(4, 3, 2, 1)) AS a) t ORDER BY a;
        SELECT explode(array(7, 7, 7, 7)) LIMIT 3""";
    String limited = "1\n2\n7\n7\n7\n";

    assertTrue(skep.run("-e", script).err().contains("no such class"));
    assertEquals(limited, skep.sql("ADD JAR " + jar + ";" + script));
    assertEquals(limited, skep.run("--auxpath", "file://" + jar, "-e", script).out());
    skep.environment.put("HIVE_AUX_JARS_PATH", jars + ":" + jar);
    assertEquals(limited, skep.sql(script));
  }

  @Test
  public void theJdbcTestPasses() throws Exception {
    URL[] classes = {compile("jdbc/RevenueTest.java").toUri().toURL()};
    System.setProperty("script", "../examples/jdbc/revenue.hql");
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      Result result = JUnitCore.runClasses(loader.loadClass("RevenueTest"));
      assertEquals(List.of(), result.getFailures());
      assertEquals(1, result.getRunCount());
    } finally {
      System.clearProperty("script");
    }
  }

  private Path compile(String example) {
    Path classes = skep.path("classes");
    String classPath = System.getProperty("java.class.path");
    runTool(
        "javac",
        "-proc:none",
        "-cp",
        classPath,
        "-d",
        classes.toString(),
        "../examples/" + example);
    return classes;
  }

  private static void runTool(String name, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments));
  }
}
