package dev.skep.exec.storage;

import dev.skep.exec.setting.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * A columnar file on HDFS or in an object store, read by one thread with few requests.
 *
 * <p>Ranges that were announced become pieces: small neighbours are joined, and long ones are cut.
 * Each range's first piece is fetched at once, and reading a piece fetches the next and drops the
 * one before. Any other read, as of a footer or an index, fetches some bytes around it.
 */
final class RangedFile implements InputFile {
  /** Below these sizes, a request's wait costs more than its bytes. */
  private static final int WHOLE_FILE = 1 << 20;

  private static final int TAIL = 128 << 10;
  private static final int LEAST_PIECE = 64 << 10;
  private static final int LARGEST_GAP = 256 << 10;

  private static final int LARGEST_PIECE = 8 << 20;
  private static final int RECENT_PIECES = 4;

  /** One request. It is called from several threads. */
  interface Fetcher {
    byte[] fetch(ByteRange range) throws IOException;

    default void close() throws IOException {}
  }

  private final long length;
  private final Fetcher fetcher;
  private final ExecutorService threads;
  private final NavigableMap<Long, Piece> announced = new TreeMap<>();
  private final Deque<Piece> recent = new ArrayDeque<>();

  RangedFile(long length, Fetcher fetcher, Settings settings) {
    this.length = length;
    this.fetcher = fetcher;
    this.threads = Requests.threads(settings);
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public void prefetch(List<ByteRange> ranges, long memory) {
    dropAnnounced();
    List<ByteRange> wanted =
        ranges.stream()
            .filter(
                range ->
                    range.start() >= 0
                        && range.length() > 0
                        && range.length() <= length - range.start())
            .filter(
                range ->
                    recent.stream()
                        .noneMatch(
                            piece -> piece.holds(range.start()) && piece.holds(range.end() - 1)))
            .sorted(Comparator.comparingLong(ByteRange::start))
            .toList();
    long size =
        Math.max(LEAST_PIECE, Math.min(LARGEST_PIECE, memory / (2L * Math.max(1, wanted.size()))));
    for (ByteRange range : joined(wanted, size)) {
      Piece previous = null;
      for (long start = range.start(); start < range.end(); start += size) {
        Piece piece =
            new Piece(new ByteRange(start, Math.min(size, range.end() - start)), previous);
        announced.put(start, piece);
        if (previous == null) {
          piece.start();
        } else {
          previous.next = piece;
        }
        previous = piece;
      }
    }
  }

  @Override
  public int read(long position, byte[] buffer, int offset, int count) throws IOException {
    if (position < 0) {
      throw new EOFException("a read begins before the file");
    } else if (position >= length) {
      return -1;
    }
    Piece piece = pieceAt(position, count);
    int copied = (int) Math.min(count, piece.range.end() - position);
    System.arraycopy(piece.bytes(), (int) (position - piece.range.start()), buffer, offset, copied);
    return copied;
  }

  @Override
  public void close() throws IOException {
    dropAnnounced();
    threads.shutdown();
    fetcher.close();
  }

  private Piece pieceAt(long position, int count) {
    Map.Entry<Long, Piece> floor = announced.floorEntry(position);
    if (floor != null && floor.getValue().holds(position)) {
      floor.getValue().enter();
      return floor.getValue();
    }
    for (Piece piece : recent) {
      if (piece.holds(position)) {
        return piece;
      }
    }
    long start = length <= WHOLE_FILE ? 0 : Math.min(position, length - TAIL);
    long end = start + Math.max(LEAST_PIECE, Math.min(count, WHOLE_FILE));
    boolean toEnd = length <= WHOLE_FILE || end >= length - TAIL;
    Piece piece = new Piece(new ByteRange(start, (toEnd ? length : end) - start), null);
    recent.addFirst(piece);
    if (recent.size() > RECENT_PIECES) {
      recent.removeLast();
    }
    return piece;
  }

  private void dropAnnounced() {
    announced.values().forEach(Piece::drop);
    announced.clear();
  }

  /** Sorted ranges without overlaps, and as one where they are near and fit one piece. */
  private static List<ByteRange> joined(List<ByteRange> ranges, long pieceSize) {
    List<ByteRange> joined = new ArrayList<>();
    for (ByteRange range : ranges) {
      ByteRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null
          && (range.start() < last.end()
              || (range.start() - last.end() <= LARGEST_GAP
                  && range.end() - last.start() <= pieceSize))) {
        joined.set(
            joined.size() - 1,
            new ByteRange(last.start(), Math.max(last.end(), range.end()) - last.start()));
      } else {
        joined.add(range);
      }
    }
    return joined;
  }

  private final class Piece {
    final ByteRange range;
    final @Nullable Piece previous;
    @Nullable Piece next;
    private @Nullable CompletableFuture<byte[]> contents;
    private boolean entered;

    Piece(ByteRange range, @Nullable Piece previous) {
      this.range = range;
      this.previous = previous;
    }

    boolean holds(long position) {
      return position >= range.start() && position < range.end();
    }

    /** A reader may have jumped here by an index, past pieces that are still held. */
    void enter() {
      if (!entered) {
        entered = true;
        start();
        if (next != null) {
          next.start();
        }
        for (Piece before = previous; before != null; before = before.previous) {
          before.drop();
        }
      }
    }

    void start() {
      if (contents == null) {
        contents = CompletableFuture.supplyAsync(this::fetch, threads);
      }
    }

    void drop() {
      if (contents != null) {
        contents.cancel(false);
        contents = null;
      }
    }

    byte[] bytes() throws IOException {
      if (contents == null) {
        contents = CompletableFuture.completedFuture(fetcher.fetch(range));
      }
      try {
        return contents.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof UncheckedIOException failure) {
          throw Objects.requireNonNull(failure.getCause());
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }

    private byte[] fetch() {
      try {
        return fetcher.fetch(range);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
