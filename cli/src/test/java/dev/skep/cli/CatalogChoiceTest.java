package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import dev.skep.exec.setting.Settings;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.ParseException;
import org.junit.Rule;
import org.junit.Test;

/** Which catalog the command takes, and what it says when Hive would take another. */
public class CatalogChoiceTest {
  private static final String URL = "jdbc:hive2://warehouse.invalid:10000/default";
  private static final String A = "thrift://a.invalid:9083";
  private static final String B = "thrift://b.invalid:9083";

  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void aBeelineHostWithoutACatalogWarnsOnceEvenWhenSilent() {
    Result result = skep.run("-u", URL, "--silent=true", "-e", "CREATE TABLE t (a INT); SELECT 1");
    assertEquals(0, result.status());
    assertEquals(result.err(), 1, result.err().lines().count());
    assertContains(
        result, "WARNING", "warehouse.invalid:10000", skep.path("warehouse/.skep").toString());
  }

  @Test
  public void theWarningExplainsATableThatIsNotFound() {
    assertContains(
        skep.run("-u", "jdbc:hive2://warehouse.invalid", "-S", "-e", "SELECT * FROM orders"),
        "private catalog",
        "FAILED");
  }

  @Test
  public void strictRefusesBeforeAnythingIsMade() {
    Result result = skep.run("-u", URL + "?skep.strict=true", "-e", "CREATE TABLE t (a INT)");
    assertNotEquals(0, result.status());
    assertContains(result, "skep.strict", skep.path("warehouse/.skep").toString());
    assertFalse(Files.exists(skep.path("warehouse")));
    assertNotEquals(
        0, skep.run("-u", URL, "-e", "SET skep.strict=true; CREATE TABLE t (a INT)").status());
    assertEquals("", skep.sql("SHOW TABLES"));
  }

  @Test
  public void aChosenCatalogOrAUrlWithoutAHostNeedsNoWarning() {
    for (String url :
        List.of(URL + "?skep.catalog.dir=" + skep.path("own"), "jdbc:hive2:///default")) {
      Result result = skep.run("-u", url, "-S", "--hiveconf", "skep.strict=true", "-e", "SELECT 1");
      assertEquals("", result.err());
      assertEquals(0, result.status());
    }
  }

  @Test
  public void settingsThatPointElsewhereWarn() throws IOException {
    assertContains(
        skep.run("-S", "--hiveconf", "metastore.catalog.default=spark", "-e", "SELECT 1"),
        "WARNING",
        "spark");
    site(
        "installed/conf/hive-site.xml",
        Map.of("javax.jdo.option.ConnectionURL", "jdbc:mysql://db?password=secret"));
    skep.environment.put("HIVE_HOME", skep.path("installed").toString());
    Result result = skep.run("-S", "-e", "SELECT 1");
    assertContains(result, "WARNING", "javax.jdo.option.ConnectionURL");
    assertFalse(result.err(), result.err().contains("secret"));
  }

  @Test
  public void anotherKindOfCatalogIsRefusedByName() {
    Result result =
        skep.run(
            "--hiveconf", "hive.metastore.client.factory.class=x.GlueFactory", "-e", "SELECT 1");
    assertContains(result, "FAILED", "x.GlueFactory", "is not supported");
  }

  @Test
  public void theMetastoresOwnFilesOverrideHiveSite() throws Exception {
    site(
        "hive/hive-site.xml", Map.of("hive.metastore.uris", A, "metastore.catalog.default", "one"));
    site(
        "hive/hivemetastore-site.xml",
        Map.of("metastore.catalog.default", "two", "hive.metastore.sasl.enabled", "true"));
    site(
        "hive/metastore-site.xml",
        Map.of(
            "metastore.thrift.uris", "thrift://${host}:9083",
            "host", "b.invalid",
            "metastore.catalog.default", "three",
            "javax.jdo.option.ConnectionPassword", "secret"));
    Settings settings = settings("--config", skep.path("hive").toString());
    assertEquals(B, settings.get(WarehouseSettings.METASTORE_URIS));
    assertEquals("three", settings.get(WarehouseSettings.METASTORE_CATALOG));
    assertEquals("true", settings.get("hive.metastore.sasl.enabled"));
    assertNull(settings.get("javax.jdo.option.ConnectionPassword"));
  }

  @Test
  public void eachFolderThatHivesClientSearchesIsSearched() throws Exception {
    Map<String, String> files =
        Map.of(
            "HIVE_HOME", "conf/hive-site.xml",
            "METASTORE_HOME", "conf/metastore-site.xml",
            "METASTORE_CONF_DIR", "metastore-site.xml",
            "HADOOP_CONF_DIR", "core-site.xml");
    for (String variable : files.keySet()) {
      site(
          variable + "/" + files.get(variable),
          Map.of("metastore.thrift.uris", A, "hive.exec.post.hooks", "x.Hook"));
      skep.environment.clear();
      skep.environment.put(variable, skep.path(variable).toString());
      assertEquals(variable, A, settings().get(WarehouseSettings.METASTORE_URIS));
      assertNull(settings().get("hive.exec.post.hooks"));
      assertEquals(
          B,
          settings("--hiveconf", "hive.metastore.uris=" + B).get(WarehouseSettings.METASTORE_URIS));
    }
  }

  @Test
  public void anInstalledHiveWithoutAServerLeavesTheWarehouseWhereItWas() throws Exception {
    site(
        "installed/conf/hive-site.xml",
        Map.of("hive.metastore.warehouse.dir", "/user/hive/warehouse"));
    skep.environment.put("HIVE_HOME", skep.path("installed").toString());
    assertEquals("", settings().get(WarehouseSettings.DIRECTORY));
  }

  @Test
  public void aRestrictionCoversBothNamesOfAKey() {
    Result result =
        skep.run(
            "--hiveconf",
            "hive.conf.restricted.list=hive.metastore.uris",
            "-e",
            "SET metastore.thrift.uris=" + A);
    assertContains(result, "FAILED", "hive.conf.restricted.list");
  }

  private Settings settings(String... arguments) throws ParseException {
    return Startup.of(new Flags(arguments), skep.environment).settings();
  }

  private void site(String name, Map<String, String> values) throws IOException {
    StringBuilder xml = new StringBuilder("<configuration>");
    values.forEach(
        (key, value) ->
            xml.append(
                "<property><name>%s</name><value>%s</value></property>".formatted(key, value)));
    skep.file(name, xml + "</configuration>");
  }

  private static void assertContains(Result result, String... parts) {
    for (String part : parts) {
      assertTrue(result.err(), result.err().contains(part));
    }
  }
}
