package dev.skep.exec.storage;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;

public class RangedFileTest {
  private static final int MB = 1 << 20;

  private final Random random = new Random(1);
  private final byte[] contents = new byte[6 * MB];
  private final Queue<ByteRange> requests = new ConcurrentLinkedQueue<>();

  @Before
  public void fill() {
    random.nextBytes(contents);
  }

  @Test
  public void anyReadGivesTheFilesBytesWhateverWasAnnounced() throws IOException {
    for (int round = 0; round < 100; round++) {
      int length = 1 + random.nextInt(random.nextBoolean() ? contents.length : 2 * MB);
      try (RangedFile file = new RangedFile(length, this::fetch, Settings.EMPTY)) {
        for (int step = 0; step < 20; step++) {
          if (random.nextInt(5) == 0) {
            file.prefetch(
                Stream.generate(() -> within(length)).limit(random.nextInt(6)).toList(),
                random.nextInt(4 * MB));
          }
          check(file, within(length));
        }
        assertEquals(-1, file.read(length, new byte[1], 0, 1));
      }
    }
  }

  @Test
  public void nearRangesShareARequestAndLongOnesAreCut() throws IOException {
    List<ByteRange> ranges =
        List.of(new ByteRange(0, 1000), new ByteRange(5000, 1000), new ByteRange(MB, 2 * MB + 7));
    try (RangedFile file = new RangedFile(contents.length, this::fetch, Settings.EMPTY)) {
      file.prefetch(ranges, 6 * MB);
      for (ByteRange range : ranges) {
        check(file, range);
      }
    }
    assertEquals(
        List.of(
            new ByteRange(0, 6000),
            new ByteRange(MB, MB),
            new ByteRange(2 * MB, MB),
            new ByteRange(3 * MB, 7)),
        requests.stream().sorted(Comparator.comparingLong(ByteRange::start)).toList());
  }

  @Test
  public void rangesAreFetchedAtOnce() throws IOException {
    CyclicBarrier all = new CyclicBarrier(3);
    RangedFile.Fetcher waiting =
        range -> {
          try {
            all.await(30, TimeUnit.SECONDS);
          } catch (Exception e) {
            throw new IOException(e);
          }
          return fetch(range);
        };
    try (RangedFile file = new RangedFile(contents.length, waiting, Settings.EMPTY)) {
      file.prefetch(
          List.of(new ByteRange(0, 9), new ByteRange(MB, 9), new ByteRange(2 * MB, 9)), MB);
      check(file, new ByteRange(MB, 9));
    }
  }

  @Test
  public void aFailedRequestFailsTheReadThatNeedsIt() throws IOException {
    RangedFile.Fetcher failing =
        range -> {
          throw new IOException("access denied");
        };
    try (RangedFile file = new RangedFile(contents.length, failing, Settings.EMPTY)) {
      file.prefetch(List.of(new ByteRange(0, 9)), MB);
      assertEquals(
          "access denied",
          assertThrows(IOException.class, () -> file.read(0, new byte[1], 0, 1)).getMessage());
    }
  }

  private ByteRange within(int length) {
    int start = random.nextInt(length);
    return new ByteRange(
        start, 1 + random.nextInt(Math.min(length - start, 1 << random.nextInt(22))));
  }

  private void check(RangedFile file, ByteRange range) throws IOException {
    byte[] read = new byte[(int) range.length()];
    file.readFully(range.start(), read, 0, read.length);
    assertArrayEquals(Arrays.copyOfRange(contents, (int) range.start(), (int) range.end()), read);
  }

  private byte[] fetch(ByteRange range) {
    requests.add(range);
    return Arrays.copyOfRange(contents, (int) range.start(), (int) range.end());
  }
}
