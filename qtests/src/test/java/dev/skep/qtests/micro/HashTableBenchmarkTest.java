package dev.skep.qtests.micro;

import static org.junit.Assert.assertEquals;

import dev.skep.qtests.micro.HashTableBenchmark.KeyKind;
import org.junit.Test;

/** JMH calls a benchmark many times after one preparation. */
public class HashTableBenchmarkTest {
  @Test
  public void groupsAgainAndAgain() {
    GroupTableBenchmark benchmark = new GroupTableBenchmark();
    benchmark.key = KeyKind.LONG;
    benchmark.size = 1000;
    benchmark.prepare();
    assertEquals(2 * benchmark.expected, benchmark.skep() + benchmark.skep());
  }

  @Test
  public void joinsAgainAndAgain() {
    JoinTableBenchmark benchmark = new JoinTableBenchmark();
    benchmark.key = KeyKind.STRING;
    benchmark.size = 1000;
    benchmark.prepare();
    assertEquals(2 * benchmark.expected, benchmark.skep() + benchmark.skep());
  }
}
