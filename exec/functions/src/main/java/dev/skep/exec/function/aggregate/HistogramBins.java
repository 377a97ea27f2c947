package dev.skep.exec.function.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A histogram's bins in order of their centres. They lie in short blocks that each sum up their
 * gaps, so that neither adding a bin nor finding the closest two takes a pass over all.
 */
final class HistogramBins {
  private static final int BLOCK_BINS = 64;

  private List<Block> blocks = new ArrayList<>(1);
  private final TieBreaker ties = new TieBreaker();
  private int size;

  int size() {
    return size;
  }

  long sizeInBytes() {
    return 64 + 128L * blocks.size() + 32L * size;
  }

  /** Centres and heights by turns. */
  double[] toArray() {
    double[] all = new double[2 * size];
    int at = 0;
    for (Block block : blocks) {
      for (int i = 0; i < block.size; i++) {
        all[at++] = block.centres[i];
        all[at++] = block.heights[i];
      }
    }
    return all;
  }

  void add(double centre, double height) {
    if (blocks.isEmpty()) {
      blocks.add(new Block());
    }
    int number = blockOf(centre);
    Block block = blocks.get(number);
    int found = Arrays.binarySearch(block.centres, 0, block.size, centre);
    if (found >= 0) {
      block.heights[found] += height;
      return;
    }
    block.insert(-found - 1, centre, height);
    size++;
    if (block.size == BLOCK_BINS) {
      blocks.add(number + 1, block.split());
    }
  }

  /**
   * Makes one of the two closest bins. Hive walks along the gaps and draws a random number at each
   * that equals the least so far; this passes whole blocks, and counts the draws that they skip.
   */
  void mergeClosest() {
    double least = Double.POSITIVE_INFINITY;
    int firstLeast = 0;
    long draws = 0;
    long equals = 0;
    for (int number = 0; number < blocks.size(); number++) {
      Block block = blocks.get(number);
      if (block.stale) {
        block.summarize(nextCentre(number));
      }
      if (block.least < least) {
        draws += equals + (block.gap(0) < least ? block.earlyTies : block.earlyTiesBelow(least));
        least = block.least;
        firstLeast = number;
        equals = block.leastCount - 1L;
      } else if (block.least == least) {
        equals += block.leastCount;
      }
    }
    ties.skip(draws);
    if (least == Double.POSITIVE_INFINITY) {
      merge(0, 0); // No two centres are finite.
      return;
    }
    int chosen = ties.choose((int) equals + 1);
    int number = firstLeast;
    for (; blocks.get(number).least != least || chosen >= blocks.get(number).leastCount; number++) {
      chosen -= blocks.get(number).least == least ? blocks.get(number).leastCount : 0;
    }
    merge(number, blocks.get(number).placeOfLeast(chosen));
  }

  private void merge(int number, int place) {
    Block left = blocks.get(number);
    boolean across = place + 1 == left.size;
    Block right = across ? blocks.get(number + 1) : left;
    int other = across ? 0 : place + 1;
    double height = left.heights[place] + right.heights[other];
    left.centres[place] =
        left.centres[place] * (left.heights[place] / height)
            + right.centres[other] / height * right.heights[other];
    left.heights[place] = height;
    right.remove(other);
    size--;
    left.stale = true;
    if (place == 0 && number > 0) {
      blocks.get(number - 1).stale = true;
    }
    if (right.size == 0) {
      blocks.remove(number + 1);
    }
    if (blocks.size() > 2 + 3 * size / BLOCK_BINS) {
      repack();
    }
  }

  private void repack() {
    double[] all = toArray();
    blocks = new ArrayList<>();
    for (int bin = 0; bin < size; bin++) {
      if (bin % (BLOCK_BINS * 3 / 4) == 0) {
        blocks.add(new Block());
      }
      Block last = blocks.get(blocks.size() - 1);
      last.insert(last.size, all[2 * bin], all[2 * bin + 1]);
    }
  }

  /** The last block that starts at or before a centre, or else the first. */
  private int blockOf(double centre) {
    int low = 0;
    for (int high = blocks.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (Double.compare(blocks.get(middle).centres[0], centre) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private double nextCentre(int number) {
    return number + 1 < blocks.size() ? blocks.get(number + 1).centres[0] : Double.NaN;
  }

  /** Each bin has the gap to the next. That of the very last is NaN, which is never the least. */
  private static final class Block {
    double[] centres = new double[4];
    double[] heights = new double[4];
    int size;
    boolean stale = true;
    double least;
    int leastCount;

    /** The gaps before the first least one that equal the least of those before them. */
    int earlyTies;

    void insert(int place, double centre, double height) {
      if (size + 1 == centres.length) {
        centres = Arrays.copyOf(centres, Math.min(BLOCK_BINS + 1, 2 * centres.length));
        heights = Arrays.copyOf(heights, centres.length);
      }
      System.arraycopy(centres, place, centres, place + 1, size - place);
      System.arraycopy(heights, place, heights, place + 1, size - place);
      centres[place] = centre;
      heights[place] = height;
      size++;
      stale = true;
    }

    void remove(int place) {
      size--;
      System.arraycopy(centres, place + 1, centres, place, size - place);
      System.arraycopy(heights, place + 1, heights, place, size - place);
      stale = true;
    }

    /** Gives up the upper half. */
    Block split() {
      Block upper = new Block();
      for (int i = size / 2; i < size; i++) {
        upper.insert(upper.size, centres[i], heights[i]);
      }
      size /= 2;
      return upper;
    }

    double gap(int place) {
      return centres[place + 1] - centres[place];
    }

    /** The next block's first centre is kept after the last of this one's. */
    void summarize(double nextCentre) {
      centres[size] = nextCentre;
      least = Double.POSITIVE_INFINITY;
      leastCount = 0;
      earlyTies = 0;
      for (int i = 0; i < size; i++) {
        double gap = gap(i);
        if (gap < least) {
          earlyTies += Math.max(0, leastCount - 1);
          least = gap;
          leastCount = 1;
        } else if (gap == least) {
          leastCount++;
        }
      }
      stale = false;
    }

    /** As {@link #earlyTies}, when the least gap of the earlier blocks is given. */
    int earlyTiesBelow(double earlier) {
      double running = earlier;
      int count = 0;
      for (int i = 0; gap(i) != least; i++) {
        count += gap(i) == running ? 1 : 0;
        running = gap(i) < running ? gap(i) : running;
      }
      return count;
    }

    int placeOfLeast(int skipped) {
      for (int place = 0, left = skipped; ; place++) {
        if (gap(place) == least && left-- == 0) {
          return place;
        }
      }
    }
  }
}
