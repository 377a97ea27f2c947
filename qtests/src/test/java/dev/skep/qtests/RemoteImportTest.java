package dev.skep.qtests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Output;
import dev.skep.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A remote user may have written an export's metadata, so IMPORT holds it to the rules of DDL. */
public class RemoteImportTest {
  private static final Output NO_ROWS =
      header -> {
        throw new AssertionError("no statement here has rows");
      };

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void anExportNamesNoClassAndNoPathThatDdlCouldNot() throws IOException {
    Path warehouse = folder.getRoot().toPath().resolve("warehouse");
    Path metadata = warehouse.resolve("export/_metadata");
    Settings settings = new Settings(Map.of("hive.metastore.warehouse.dir", warehouse.toString()));
    try (Session session =
        Engine.embedded()
            .openSession(new Identity("ann"), settings, Permissions.grantedBy(settings))) {
      session.execute(
          "CREATE TABLE t (s STRING) TBLPROPERTIES ('some.key'='/outside');"
              + "INSERT INTO t VALUES ('a'); EXPORT TABLE t TO '"
              + metadata.getParent()
              + "'",
          NO_ROWS);
      String exported = Files.readString(metadata);
      String statement = "IMPORT TABLE u FROM '" + metadata.getParent() + "'";
      for (String edited :
          List.of(
              exported.replace("LazySimpleSerDe", "OtherSerDe"),
              exported.replace("TextInputFormat", "OtherInputFormat"),
              exported.replace("some.key", "avro.schema.url"),
              exported.replace("serialization.format", "serialization.class"))) {
        Files.writeString(metadata, edited);
        assertEquals(
            ErrorCode.NOT_ALLOWED,
            assertThrows(SkepException.class, () -> session.execute(statement, NO_ROWS)).code());
      }
      Files.writeString(metadata, exported);
      session.execute(statement, NO_ROWS);
      assertTrue(Files.isDirectory(warehouse.resolve("u")));
    }
  }
}
