package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that a commit does, as the journal keeps it.
 *
 * @param resources what the statement had locked; nobody may use them while the plan is unfinished
 * @param catalogEdit what to tell the catalog once the files are in place; may be empty
 */
@SuppressWarnings("ArrayRecordComponent")
public record CommitPlan(Set<String> resources, List<FileChange> changes, byte[] catalogEdit) {
  private static final int VERSION = 1;

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(VERSION);
      out.writeInt(resources.size());
      for (String resource : resources) {
        out.writeUTF(resource);
      }
      out.writeInt(changes.size());
      for (FileChange change : changes) {
        out.writeUTF(change.kind().name());
        out.writeUTF(change.path());
        out.writeUTF(change.destination());
      }
      out.write(catalogEdit);
    } catch (IOException e) {
      throw FileErrors.unwritable("the journal", e);
    }
    return bytes.toByteArray();
  }

  static CommitPlan read(Volume volume, String path) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(volume.readAll(path)))) {
      int version = in.readInt();
      if (version != VERSION) {
        throw ErrorCode.UNREADABLE_FILE.raise(
            path,
            "this journal entry has version " + version + ", which only a newer Skep can recover");
      }
      Set<String> resources = new HashSet<>();
      for (int left = in.readInt(); left > 0; left--) {
        resources.add(in.readUTF());
      }
      List<FileChange> changes = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        changes.add(
            new FileChange(FileChange.Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF()));
      }
      return new CommitPlan(resources, changes, in.readAllBytes());
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }
}
