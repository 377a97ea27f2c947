package dev.skep.qtests.warehouse;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ObjectStores;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk with the ways of an object store: a rename copies, replaces and then deletes. */
public final class CopyingFileSystem extends RawLocalFileSystem {
  /** The number of the rename after whose copy the store is lost to its client. */
  static final String DIES_IN_RENAME = "test.store.dies.in.rename";

  /** "open PATH" and "list PATH", for each file that was opened and each listing of a tree. */
  static final Queue<String> REQUESTS = new ConcurrentLinkedQueue<>();

  private final AtomicInteger renames = new AtomicInteger();

  static Settings in(Settings settings) {
    return settings
        .with("fs.store.impl", CopyingFileSystem.class.getName())
        .with("fs.store.impl.disable.cache", "true")
        .with(ObjectStores.SCHEMES.key(), "store");
  }

  static String location(File folder) {
    return "store://bucket" + folder;
  }

  @Override
  public String getScheme() {
    return "store";
  }

  @Override
  public URI getUri() {
    return URI.create("store://bucket/");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    checkAlive();
    if (pathToFile(from).isDirectory()) {
      throw new IOException("no directory can be renamed at one stroke");
    }
    Files.copy(
        pathToFile(from).toPath(), pathToFile(to).toPath(), StandardCopyOption.REPLACE_EXISTING);
    renames.incrementAndGet();
    return delete(from, false);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    checkAlive();
    return super.delete(path, recursive);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    REQUESTS.add("open " + path);
    return super.open(path, bufferSize);
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listFiles(Path path, boolean recursive)
      throws IOException {
    REQUESTS.add("list " + path);
    return super.listFiles(path, recursive);
  }

  /** Without permissions, for which Hadoop would start a process. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus file = super.getFileStatus(path);
    return new FileStatus(
        file.getLen(), file.isDirectory(), 1, 1 << 25, file.getModificationTime(), file.getPath());
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return pathToFile(path).isFile()
        ? new FileStatus[] {getFileStatus(path)}
        : super.listStatus(path);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    return pathToFile(path).mkdirs() || pathToFile(path).isDirectory();
  }

  @Override
  public boolean mkdirs(Path path) {
    return mkdirs(path, FsPermission.getDirDefault());
  }

  private void checkAlive() throws IOException {
    if (renames.get() >= getConf().getInt(DIES_IN_RENAME, Integer.MAX_VALUE)) {
      throw new IOException("the store cannot be reached");
    }
  }
}
