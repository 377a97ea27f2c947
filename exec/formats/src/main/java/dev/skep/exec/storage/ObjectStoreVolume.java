package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.BulkDelete;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.util.functional.FutureIO;

/** An object store behind Hadoop's connector, asked in the ways that take the fewest requests. */
final class ObjectStoreVolume extends HadoopVolume implements ObjectStore {
  // Spelt out, since a cluster's older Hadoop lacks the constants and passes over the options.
  private static final String KNOWN_LENGTH = "fs.option.openfile.length";
  private static final String READ_POLICY = "fs.option.openfile.read.policy";
  private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";

  ObjectStoreVolume(String path, Settings settings) {
    super(path, settings);
  }

  @Override
  public List<FileEntry> objects(String path) {
    List<FileEntry> files = new ArrayList<>();
    try {
      RemoteIterator<LocatedFileStatus> listing = system.listFiles(parse(path), true);
      while (listing.hasNext()) {
        files.add(entry(listing.next()));
      }
    } catch (FileNotFoundException e) {
      if (!files.isEmpty()) {
        throw FileErrors.unreadable(path, e);
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
    return files;
  }

  @Override
  public List<FileEntry> dataFiles(String path) {
    return new StoreListing(this, path).dataFiles(system.makeQualified(parse(path)).toString());
  }

  @Override
  public void deleteObjects(List<String> paths) {
    try (BulkDelete bulk = system.createBulkDelete(system.makeQualified(new Path("/")))) {
      List<List<String>> pages = new ArrayList<>();
      for (int from = 0; from < paths.size(); from += bulk.pageSize()) {
        pages.add(paths.subList(from, Math.min(paths.size(), from + bulk.pageSize())));
      }
      Requests.forEach(pages, settings, page -> deletePage(bulk, page));
    } catch (IOException e) {
      throw FileErrors.unwritable(system.getUri().toString(), e);
    }
  }

  @Override
  public InputFile open(FileEntry file) {
    if (hasLocalCopy(file.path())) {
      return open(file.path());
    }
    try {
      return new HadoopFile(stream(file, "sequential"));
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  @Override
  public InputFile openRanges(FileEntry file) {
    return hasLocalCopy(file.path())
        ? open(file.path())
        : new RangedFile(file.length(), range -> fetch(file, range), settings);
  }

  /** Looking first and then writing would let two writers win, so the store itself must decide. */
  @Override
  public boolean createExclusively(String path, byte[] contents) {
    try {
      if (!system.hasPathCapability(parse(path), IF_ABSENT)) {
        throw ErrorCode.UNSUPPORTED.raise(
            "creating " + path + " exclusively, in a store without conditional writes,");
      } else if (exists(path)) {
        return false;
      }
      FSDataOutputStreamBuilder<?, ?> file = system.createFile(parse(path));
      try (OutputStream out = file.overwrite(true).must(IF_ABSENT, true).build()) {
        out.write(contents);
      }
      return true;
    } catch (IOException e) {
      if (!exists(path)) {
        throw FileErrors.unwritable(path, e);
      }
      // A request that is repeated after its answer was lost finds its own object there.
      return contents.length > 0 && Arrays.equals(readAll(path), contents);
    }
  }

  @Override
  public void writeDurably(String path, byte[] contents) {
    try (OutputStream out = create(path)) {
      out.write(contents);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  /** Each range has a stream of its own, as one stream serves one request at a time. */
  private byte[] fetch(FileEntry file, ByteRange range) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(range.length())];
    try (FSDataInputStream in = stream(file, "random")) {
      in.readFully(range.start(), bytes);
    } catch (EOFException e) {
      throw FileErrors.shrunk(file.length());
    }
    return bytes;
  }

  /** Given the length, the connector sends no request to open a file. */
  private FSDataInputStream stream(FileEntry file, String policy) throws IOException {
    Future<FSDataInputStream> opened =
        system
            .openFile(parse(file.path()))
            .opt(KNOWN_LENGTH, Long.toString(file.length()))
            .opt(READ_POLICY, policy)
            .build();
    return FutureIO.awaitFuture(opened);
  }

  private void deletePage(BulkDelete bulk, List<String> page) {
    try {
      List<Map.Entry<Path, String>> refused =
          bulk.bulkDelete(page.stream().map(HadoopVolume::parse).toList());
      if (!refused.isEmpty()) {
        throw ErrorCode.UNWRITABLE_FILE.raise(refused.get(0).getKey(), refused.get(0).getValue());
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(page.get(0), e);
    }
  }
}
