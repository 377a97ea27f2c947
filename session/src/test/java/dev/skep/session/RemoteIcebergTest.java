package dev.skep.session;

import static org.junit.Assert.assertEquals;

import dev.skep.session.RemoteRule.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Iceberg's metadata names paths and classes, and a remote user may have written it. */
public class RemoteIcebergTest {
  @Rule public final RemoteRule server = new RemoteRule();

  @Before
  public void createPrivateTable() {
    server
        .operator()
        .rows(
            "CREATE TABLE own (s STRING) STORED BY ICEBERG LOCATION '%/private';"
                + "INSERT INTO own VALUES ('hush')");
  }

  /** A statement that registers an edited copy of a table's latest metadata. */
  private String registering(String folder, String name, UnaryOperator<String> edit)
      throws IOException {
    try (Stream<Path> files = Files.list(server.path(folder + "/metadata"))) {
      Path latest =
          files
              .filter(file -> file.toString().endsWith(".metadata.json"))
              .max(Comparator.naturalOrder())
              .orElseThrow();
      Path copy =
          server.write(
              "warehouse/" + name + "/1.metadata.json", edit.apply(Files.readString(latest)));
      return "CREATE TABLE %s STORED BY ICEBERG TBLPROPERTIES ('metadata_location'='%s', 'external.table.purge'='true')"
          .formatted(name, copy);
    }
  }

  private static String movedTo(String name, String metadata) {
    return metadata.replaceFirst(
        "\"location\" ?: ?\"[^\"]*\"", "\"location\":\"%/warehouse/" + name + "\"");
  }

  @Test
  public void ordinaryUseWorksInTheWarehouseAndInTheOperatorsTables() {
    User user = server.remote();
    user.rows("CREATE TABLE t (s STRING) STORED BY ICEBERG; INSERT INTO t VALUES ('hush')");
    for (String table : List.of("t", "own")) {
      String script =
          "INSERT INTO T VALUES ('a'), ('b'); DELETE FROM T WHERE s = 'b';"
              + "ALTER TABLE T EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1;"
              + "SELECT * FROM T ORDER BY s; DROP TABLE T";
      assertEquals(List.of("a", "hush"), user.rows(script.replaceAll("\\bT\\b", table)));
    }
  }

  @Test
  public void metadataCannotMoveATableOutOrNameAClass() throws IOException {
    User user = server.remote();
    user.isRefused("the path", registering("private", "a", UnaryOperator.identity()));
    for (String property :
        List.of("write.data.path", "write.metadata.path", "write.location-provider.impl")) {
      String entry = "\"properties\":{\"" + property + "\":\"%/private\",";
      user.isRefused(
          "/private",
          registering(
              "private",
              "b",
              text -> movedTo("b", text).replaceFirst("\"properties\" ?: ?\\{", entry)));
    }
  }

  @Test
  public void manifestsOutsideAreNeitherReadNorPurged() throws IOException {
    User user = server.remote();
    user.rows(registering("private", "a", text -> movedTo("a", text)));
    user.isRefused("the path", "SELECT * FROM a", "SELECT * FROM default.a.files");
    user.isRefused("the path", "DROP TABLE a");
    assertEquals(List.of("hush"), server.operator().rows("SELECT * FROM own"));
  }

  @Test
  public void dataFilesOutsideAreNeitherReadNorPurged() throws IOException {
    server
        .operator()
        .rows(
            "CREATE TABLE split (s STRING) STORED BY ICEBERG"
                + " TBLPROPERTIES ('write.data.path'='%/data');"
                + "INSERT INTO split VALUES ('hush'), ('hush too');"
                + "ALTER TABLE split UNSET TBLPROPERTIES ('write.data.path')");
    User user = server.remote();
    user.isRefused("the path", "SELECT * FROM split", "DELETE FROM split WHERE length(s) = 4");
    assertEquals(
        List.of("2"), server.remote("skep.remote.paths=%/data").rows("SELECT count(s) FROM split"));
    user.rows("DROP TABLE split");
    try (Stream<Path> files = Files.list(server.path("data"))) {
      assertEquals(1, files.count());
    }
  }
}
