package dev.skep.exec.cluster;

import dev.skep.exec.input.TableSource;
import dev.skep.exec.kernel.CompiledClass;
import dev.skep.exec.task.Step;
import java.io.ObjectInputFilter;
import java.util.List;

/**
 * The classes that a client takes from a cluster. A server reads files that its users own, so they
 * must hold data alone: no code, and no source that would read another file.
 */
final class ReportFilter implements ObjectInputFilter {
  private static final List<String> PACKAGES = List.of("dev.skep.", "org.apache.iceberg.");

  @Override
  public Status checkInput(FilterInfo found) {
    Class<?> type = found.serialClass();
    if (type == null || type.isArray()) {
      return Status.UNDECIDED;
    }
    boolean known =
        type.getModule() == Object.class.getModule()
            || PACKAGES.stream().anyMatch(type.getName()::startsWith);
    boolean runs =
        type == CompiledClass.class
            || type == TableSource.class
            || Step.class.isAssignableFrom(type);
    return known && !runs ? Status.ALLOWED : Status.REJECTED;
  }
}
