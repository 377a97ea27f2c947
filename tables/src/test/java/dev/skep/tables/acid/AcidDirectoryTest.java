package dev.skep.tables.acid;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Which folders a snapshot reads, among those that Hive leaves behind. */
public class AcidDirectoryTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void readsOnlyCommittedDeltas() throws IOException {
    make(
        "000000_0",
        "delta_1_1_0000/",
        "delta_2_2_0000/",
        "delta_3_3_0000/",
        "delta_4_4_0000/",
        "delta_4_4_0001/",
        "delete_delta_4_4_0001/",
        "delta_5_5_0000/",
        "_tmp.delta_6_6/");
    ValidWriteIds ids = ids(4, List.of(2L), List.of(3L));
    assertEquals(
        "000000_0 delta_1_1_0000 delta_4_4_0000 delta_4_4_0001 delete_delta_4_4_0001",
        read(ids, false));
    assertEquals("delta_3_3_0000", obsolete(ids));
  }

  @Test
  public void aCompactedDeltaCoversThoseOfItsKind() throws IOException {
    make(
        "delta_1_1_0000/",
        "delta_2_2_0000/",
        "delta_2_2_0001/",
        "delete_delta_2_2_0000/",
        "delta_1_2/",
        "delta_3_3_0000/");
    ValidWriteIds ids = ValidWriteIds.upTo(3);
    assertEquals("delta_1_2 delta_3_3_0000 delete_delta_2_2_0000", read(ids, false));
    make("delete_delta_1_2/");
    assertEquals("delta_1_2 delta_3_3_0000 delete_delta_1_2", read(ids, false));
    assertEquals(
        "delete_delta_2_2_0000 delta_1_1_0000 delta_2_2_0000 delta_2_2_0001", obsolete(ids));
  }

  @Test
  public void anOlderSnapshotCanFilterOnlyAFullAcidTablesCompactedDelta() throws IOException {
    make("delta_1_1_0000/", "delta_2_2_0000/", "delta_1_2_v7/");
    assertEquals("delta_1_2_v7", read(ValidWriteIds.upTo(1), false));
    assertEquals("delta_1_1_0000", read(ValidWriteIds.upTo(1), true));
  }

  @Test
  public void aCompactionCountsOnceItsTransactionHasCommitted() throws IOException {
    make("000000_0", "delta_1_1_0000/", "delta_2_2_0000/", "base_2_v20/", "base_2_v21/");
    assertEquals(
        "000000_0 delta_1_1_0000 delta_2_2_0000",
        read(new ValidWriteIds(2, List.of(), List.of(), 20, List.of(20L)), false));
    assertEquals("base_2_v21", read(ValidWriteIds.upTo(2), false));
    assertEquals(
        "000000_0 base_2_v20 delta_1_1_0000 delta_2_2_0000", obsolete(ValidWriteIds.upTo(2)));
  }

  @Test
  public void anOpenWriteHidesACompactedBaseButNotAnOverwrite() throws IOException {
    make("delta_1_1_0000/", "delta_2_2_0000/", "base_3/");
    ValidWriteIds ids = ids(3, List.of(2L), List.of());
    assertEquals("base_3", read(ids, false));
    assertEquals("delta_1_1_0000", obsolete(ids));
    markCompacted("base_3");
    assertEquals("delta_1_1_0000", read(ids, false));
  }

  @Test
  public void anAbortedIdSpoilsAnOverwriteButNotACompactedBase() throws IOException {
    make("delta_1_1_0000/", "base_2/");
    ValidWriteIds ids = ids(2, List.of(), List.of(2L));
    assertEquals("delta_1_1_0000", read(ids, false));
    assertEquals("base_2", obsolete(ids));
    markCompacted("base_2");
    assertEquals("base_2", read(ids, false));
  }

  private static ValidWriteIds ids(long last, List<Long> open, List<Long> aborted) {
    return new ValidWriteIds(last, open, aborted, Long.MAX_VALUE, List.of());
  }

  private void make(String... names) throws IOException {
    for (String name : names) {
      Path path = folder.getRoot().toPath().resolve(name);
      if (name.endsWith("/")) {
        Files.createDirectory(path);
      } else {
        Files.createFile(path);
      }
    }
  }

  private void markCompacted(String base) throws IOException {
    Files.writeString(
        folder.getRoot().toPath().resolve(base).resolve(AcidFolder.METADATA_FILE),
        AcidFolder.COMPACTED);
  }

  private AcidDirectory list(ValidWriteIds ids, boolean insertOnly) {
    String location = Locations.local(folder.getRoot().toString());
    return AcidDirectory.list(location, ids, insertOnly, Volume.of(location, Settings.EMPTY));
  }

  private String read(ValidWriteIds ids, boolean insertOnly) {
    AcidDirectory directory = list(ids, insertOnly);
    return Stream.concat(
            directory.originals().stream().map(FileEntry::path),
            Stream.concat(directory.dataFolders().stream(), directory.deleteDeltas().stream())
                .map(AcidFolder::path))
        .map(Locations::name)
        .collect(Collectors.joining(" "));
  }

  private String obsolete(ValidWriteIds ids) {
    return list(ids, false).obsolete().stream()
        .map(Locations::name)
        .sorted()
        .collect(Collectors.joining(" "));
  }
}
