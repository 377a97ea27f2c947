package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import java.io.IOException;
import java.util.LinkedList;
import java.util.Objects;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.PathIsDirectoryException;
import org.apache.hadoop.fs.shell.CommandFormat;
import org.apache.hadoop.fs.shell.FsCommand;
import org.apache.hadoop.fs.shell.PathData;

/** {@code dfs -head} and {@code dfs -tail}, since Hadoop's two can print only to System.out. */
@SuppressWarnings("NonApiType") // Hadoop passes the arguments in a LinkedList.
abstract class FileEndCommand extends FsCommand {
  private static final int SHOWN_BYTES = 1024;

  abstract void show(PathData file) throws IOException;

  @Override
  protected final void processPath(PathData file) throws IOException {
    if (file.stat.isDirectory()) {
      throw new PathIsDirectoryException(file.toString());
    }
    show(file);
  }

  /** Hadoop reads the three constants by reflection. */
  public static final class Head extends FileEndCommand {
    public static final String NAME = "head";
    public static final String USAGE = "<file>";
    public static final String DESCRIPTION = "Prints the first kilobyte of a file.";

    @Override
    protected void processOptions(LinkedList<String> arguments) {
      new CommandFormat(1, 1).parse(arguments);
    }

    @Override
    void show(PathData file) throws IOException {
      try (FSDataInputStream in = file.fs.open(file.path)) {
        out.write(in.readNBytes(SHOWN_BYTES));
      }
    }
  }

  /** With -f it goes on until it is cancelled. */
  public static final class Tail extends FileEndCommand {
    public static final String NAME = "tail";
    public static final String USAGE = "[-f] [-s <milliseconds>] <file>";
    public static final String DESCRIPTION =
        "Prints the last kilobyte of a file, and with -f what is added to it.";

    private final CommandFormat options = new CommandFormat(1, 1, "f");

    @Override
    protected void processOptions(LinkedList<String> arguments) {
      options.addOptionWithValue("s");
      options.parse(arguments);
    }

    @Override
    void show(PathData file) throws IOException {
      long shown = showFrom(file, Math.max(0, file.stat.getLen() - SHOWN_BYTES));
      while (options.getOpt("f")) {
        out.flush();
        try {
          Thread.sleep(
              Long.parseLong(Objects.requireNonNullElse(options.getOptValue("s"), "5000")));
        } catch (InterruptedException e) {
          throw ErrorCode.CANCELLED.raise().causedBy(e);
        }
        shown = showFrom(file, Math.min(shown, file.refreshStatus().getLen()));
      }
    }

    private long showFrom(PathData file, long position) throws IOException {
      try (FSDataInputStream in = file.fs.open(file.path)) {
        in.seek(position);
        return position + in.transferTo(out);
      }
    }
  }
}
