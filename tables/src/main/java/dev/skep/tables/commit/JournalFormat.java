package dev.skep.tables.commit;

import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.embedded.ChangeCodec;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * A plan as bytes. Every version begins with its number and the resources, so that any release can
 * tell which tables an entry holds back. A list follows its size, and bytes follow their length.
 *
 * <pre>
 * 1  resources, changes (action, path, destination), the catalog edit up to the end
 * 2  resources, changes (action, path, destination, fingerprint), replaced directories,
 *    the catalog edit, the catalog before
 * 3  the same, with the action REMOVE; a plan without it is written as 2
 * </pre>
 *
 * From version 2 on, a path in the warehouse is relative, so that recovery in a copy of a warehouse
 * never reaches the original's files.
 */
record JournalFormat(String warehouse) {
  static final int VERSION = 3;

  private static final String RELATIVE = "./";

  byte[] encode(CommitPlan plan) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(plan.changes(FileChange.Action.REMOVE).isEmpty() ? 2 : VERSION);
      writePaths(plan.resources(), out);
      out.writeInt(plan.changes().size());
      for (FileChange change : plan.changes()) {
        out.writeUTF(change.action().name());
        out.writeUTF(relative(change.path()));
        out.writeUTF(relative(change.destination()));
        out.writeUTF(change.fingerprint());
      }
      writePaths(plan.replaced(), out);
      writeChanges(plan.catalogEdit(), out);
      writeChanges(Objects.requireNonNull(plan.catalogBefore()), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  Set<String> readResources(DataInputStream in) throws IOException {
    in.readInt();
    return readPaths(in);
  }

  CommitPlan read(DataInputStream in) throws IOException {
    int version = in.readInt();
    if (version < 1 || version > VERSION) {
      throw new IOException(
          "this journal entry has version " + version + ", which only a newer Skep can recover");
    }
    Set<String> resources = readPaths(in);
    List<FileChange> changes = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      changes.add(
          new FileChange(
              FileChange.Action.valueOf(in.readUTF()),
              absolute(in.readUTF()),
              absolute(in.readUTF()),
              version == 1 ? "" : in.readUTF()));
    }
    return version == 1
        ? new CommitPlan(resources, changes, Set.of(), decode(in.readAllBytes()), null)
        : new CommitPlan(resources, changes, readPaths(in), readChanges(in), readChanges(in));
  }

  /** The changes without whatever the journal does not keep, to be compared with what it has. */
  List<CatalogChange> asStored(List<CatalogChange> changes) {
    return decode(ChangeCodec.encode(changes, warehouse));
  }

  private void writePaths(Set<String> paths, DataOutputStream out) throws IOException {
    out.writeInt(paths.size());
    for (String path : paths) {
      out.writeUTF(relative(path));
    }
  }

  private Set<String> readPaths(DataInputStream in) throws IOException {
    Set<String> paths = new TreeSet<>();
    for (int left = in.readInt(); left > 0; left--) {
      paths.add(absolute(in.readUTF()));
    }
    return paths;
  }

  private void writeChanges(List<CatalogChange> changes, DataOutputStream out) throws IOException {
    byte[] bytes = changes.isEmpty() ? new byte[0] : ChangeCodec.encode(changes, warehouse);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private List<CatalogChange> readChanges(DataInputStream in) throws IOException {
    int length = in.readInt();
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return decode(bytes);
  }

  private List<CatalogChange> decode(byte[] bytes) {
    return bytes.length == 0 ? List.of() : ChangeCodec.decode(bytes, warehouse);
  }

  private String relative(String path) {
    if (path.equals(warehouse)) {
      return RELATIVE;
    }
    String prefix = Locations.child(warehouse, "");
    return path.startsWith(prefix) ? RELATIVE + path.substring(prefix.length()) : path;
  }

  private String absolute(String path) {
    if (path.equals(RELATIVE)) {
      return warehouse;
    }
    return path.startsWith(RELATIVE)
        ? Locations.child(warehouse, path.substring(RELATIVE.length()))
        : path;
  }
}
