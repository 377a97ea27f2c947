package dev.skep.tables.warehouse;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.ChangeCodec;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.transaction.TemporaryWriteIds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a session has of its temporary tables besides their place in its catalog, and how another
 * session takes them over.
 *
 * @param lifetime open as long as the session, so that their files are deleted however it ends
 * @param warehouse the location to which encoded paths are relative
 */
record TemporaryTables(
    SessionCatalog catalog, TemporaryWriteIds writeIds, Commit lifetime, String warehouse) {

  /** Must come before the catalog has the changes. */
  TemporaryChanges changedBy(AnalyzedStatement statement, List<CatalogChange> all) {
    List<CatalogChange> changes = catalog.temporary(all);
    List<Table> tables = new ArrayList<>();
    statement.outputs().forEach(output -> Stream.ofNullable(output.table()).forEach(tables::add));
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutTable put) {
        tables.add(put.table());
      }
    }
    tables.removeIf(table -> !table.temporary());
    if (changes.isEmpty() && tables.isEmpty()) {
      return TemporaryChanges.NONE;
    }
    Set<String> folders = new TreeSet<>();
    tables.forEach(table -> folders.add(table.storage().location()));
    String root = TableLocations.temporaryTables(catalog);
    folders.removeIf(folder -> !Locations.isWithin(folder, root));
    return new TemporaryChanges(folders, encode(changes));
  }

  void deleteWithSession(Set<String> folders) {
    folders.forEach(lifetime::deleteAtEnd);
  }

  void restore(TemporaryChanges kept) {
    byte[] bytes = Base64.getDecoder().decode(kept.encoded());
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      for (int left = in.readInt(); left > 0; left--) {
        writeIds.restore(new TableName(in.readUTF(), in.readUTF()), in.readLong());
      }
      List<CatalogChange> changes = ChangeCodec.decode(in.readAllBytes(), warehouse);
      // Were one not about a temporary table by now, it would hit a lasting namesake.
      catalog.apply(catalog.temporary(changes));
      writeIds.follow(changes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Set<TableName> lost(Settings settings) {
    Set<TableName> lost = new HashSet<>();
    for (TableName name : catalog.temporaryTables()) {
      String folder = catalog.table(name, null).storage().location();
      if (Locations.isWithin(folder, TableLocations.temporaryTables(catalog))
          && !Volume.of(folder, settings).exists(folder)) {
        lost.add(name);
      }
    }
    return lost;
  }

  private String encode(List<CatalogChange> changes) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      Map<TableName, Long> last = writeIds.all();
      out.writeInt(last.size());
      for (Map.Entry<TableName, Long> each : last.entrySet()) {
        out.writeUTF(each.getKey().database());
        out.writeUTF(each.getKey().table());
        out.writeLong(each.getValue());
      }
      out.write(ChangeCodec.encode(changes, warehouse));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
