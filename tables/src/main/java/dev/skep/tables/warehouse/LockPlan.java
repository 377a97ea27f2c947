package dev.skep.tables.warehouse;

import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.tables.commit.Locks.Mode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The locks that a statement needs. A table is locked by its name and by its location, since other
 * tables and INSERT OVERWRITE DIRECTORY may use the same files.
 *
 * @param writing held from start to end. Inserts share these, because each commit is atomic, unless
 *     they read their own target: then what they write depends on what is there.
 * @param reading held until the commit; shared, and of the same kind as {@code publishing}
 * @param publishing held during the commit, so that no reader sees it half done
 * @param snapshotting the transactional tables, held only while their snapshots are taken
 * @param appending takes the place of {@code publishing} where a commit only adds files that no
 *     earlier snapshot sees, and so need not wait for readers; of the same kind as {@code
 *     snapshotting}
 */
record LockPlan(
    SortedMap<String, Mode> writing,
    SortedMap<String, Mode> reading,
    SortedMap<String, Mode> publishing,
    SortedMap<String, Mode> snapshotting,
    SortedMap<String, Mode> appending) {
  static LockPlan of(AnalyzedStatement statement) {
    LockPlan plan =
        new LockPlan(
            new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    if (statement instanceof AnalyzedStatement.Query query) {
      query.inputs().forEach(plan::read);
      query.plan().sinks().forEach(sink -> plan.write(sink.target()));
    } else if (statement.operation().equals(CompactionRequest.OPERATION)) {
      statement.outputs().forEach(plan::compact);
    } else if (statement instanceof AnalyzedStatement.Command command) {
      if (command.outputs().stream().anyMatch(output -> output.kind() == Entity.Kind.DIRECTORY)) {
        // It copies files out of tables that it does not change.
        command.inputs().forEach(plan::read);
      }
      command.outputs().forEach(output -> plan.write(output, true));
    } else if (statement instanceof AnalyzedStatement.Explain explain) {
      explain.inputs().forEach(plan::read);
    }
    return plan;
  }

  Set<String> resources() {
    Set<String> resources = new TreeSet<>(writing.keySet());
    resources.addAll(reading.keySet());
    return resources;
  }

  /** What its commit changes. */
  Set<String> published() {
    Set<String> published = new TreeSet<>(publishing.keySet());
    published.addAll(appending.keySet());
    return published;
  }

  /**
   * Whether the statement must wait for the recovery of one that had locked a resource. A directory
   * is affected by those above and below it, and a database that is changed by its tables.
   */
  boolean needs(String resource) {
    int dot = resource.indexOf('.');
    return (dot > 0 && publishing.containsKey("database " + resource.substring(0, dot)))
        || resources().stream()
            .anyMatch(
                own -> Locations.isWithin(own, resource) || Locations.isWithin(resource, own));
  }

  private void read(Entity entity) {
    names(entity).forEach(name -> reading.put(name, Mode.SHARED));
    database(entity).ifPresent(name -> reading.put(name, Mode.SHARED));
    if (isTransactional(entity)) {
      names(entity).forEach(name -> snapshotting.put(name, Mode.SHARED));
    }
  }

  private void write(Target target) {
    if (target instanceof Target.IntoTable into) {
      if (into.recorded().isTransactional() && into.mode() != Target.Mode.CREATE) {
        append(Entity.of(into.recorded()), into.mode() == Target.Mode.OVERWRITE);
        if (into.recorded().materialization() != null && into.recorded().isPartitioned()) {
          // A rebuild also drops partitions, which no reader may be in.
          write(Entity.of(into.recorded()), true);
        }
      } else if (IcebergRecord.is(into.recorded()) && into.mode() != Target.Mode.CREATE) {
        append(Entity.of(into.recorded()), into.mode() == Target.Mode.OVERWRITE);
      } else {
        write(Entity.of(into.recorded()), into.mode() == Target.Mode.CREATE);
      }
    } else if (target instanceof Target.Changes changes) {
      if (changes.recorded().isTransactional() || IcebergRecord.is(changes.recorded())) {
        append(Entity.of(changes.recorded()), true);
      } else {
        write(Entity.of(changes.recorded()), true);
      }
    } else if (target instanceof Target.IntoDirectory into) {
      write(Entity.directory(into.location()), false);
    } else if (target instanceof Target.IntoExport into) {
      write(Entity.directory(into.location()), true);
    }
  }

  private void write(Entity entity, boolean alone) {
    enter(entity, alone);
    names(entity).forEach(name -> publishing.put(name, Mode.EXCLUSIVE));
  }

  private void append(Entity entity, boolean alone) {
    enter(entity, alone);
    for (String name : names(entity)) {
      snapshotting.put(name, Mode.SHARED);
      appending.put(name, Mode.EXCLUSIVE);
    }
  }

  /** Inserts and queries go on meanwhile. */
  private void compact(Entity table) {
    append(table, false);
    read(table);
    writing.put("the compaction of " + table.name(), Mode.EXCLUSIVE);
  }

  private void enter(Entity entity, boolean alone) {
    for (String name : names(entity)) {
      if (alone || reading.containsKey(name)) {
        writing.put(name, Mode.EXCLUSIVE);
      } else {
        writing.putIfAbsent(name, Mode.SHARED);
      }
    }
    database(entity).ifPresent(name -> writing.putIfAbsent(name, Mode.SHARED));
  }

  private static boolean isTransactional(Entity entity) {
    Table table = entity.table();
    return table != null && table.isTransactional();
  }

  static List<String> names(Entity entity) {
    Table table = entity.table();
    if (table == null) {
      return List.of(
          entity.kind() == Entity.Kind.DATABASE ? "database " + entity.name() : entity.name());
    }
    return Stream.of(table.temporary() ? "" : table.name().toString(), table.storage().location())
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static Optional<String> database(Entity entity) {
    return Optional.ofNullable(entity.table()).map(table -> "database " + table.name().database());
  }
}
