package dev.skep.semantic.plan;

import static java.util.stream.Collectors.toSet;
import static org.junit.Assert.assertEquals;

import java.util.stream.Stream;
import org.junit.Test;

public class OperatorKindTest {
  @Test
  public void everyOperatorHasAKind() {
    assertEquals(
        implementations(Operator.class).collect(toSet()),
        Stream.of(OperatorKind.values()).map(OperatorKind::type).collect(toSet()));
  }

  private static Stream<Class<?>> implementations(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(OperatorKindTest::implementations)
        : Stream.of(type);
  }
}
