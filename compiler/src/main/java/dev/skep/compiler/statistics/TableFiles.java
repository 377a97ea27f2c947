package dev.skep.compiler.statistics;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.warehouse.TableLayouts;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that one statement's scans read, as their tables' layouts give them. */
public final class TableFiles {
  private final TableLayouts layouts;
  private final Settings settings;
  private final FileSummaries summaries;

  /** Rules hand a scan's handle on, and comparing two would compare all their partitions. */
  private final IdentityHashMap<TableHandle, List<PartitionFiles>> byHandle =
      new IdentityHashMap<>();

  public TableFiles(TableLayouts layouts, Settings settings, FileSummaries summaries) {
    this.summaries = summaries;
    this.layouts = layouts;
    this.settings = settings;
  }

  /** The partitions that a scan reads; one entry for a table that is not partitioned. */
  public List<PartitionFiles> of(Scan scan) {
    return byHandle.computeIfAbsent(scan.handle(), layouts.of(scan.table())::files);
  }

  /** The partitions whose boxed values pass the test. No folder is listed. */
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    return layouts.of(table).partitions(table, test);
  }

  /** Whether a scan of the table has a use for a filter. */
  public boolean skipsFiles(Table table) {
    return layouts.of(table).skipsFiles();
  }

  public RowArrangement arrangement(Target.Stored target) {
    return layouts.arrangement(target);
  }

  public ChangeArrangement changeArrangement(Target.Changes target) {
    return layouts.changes(target).arrangement(target);
  }

  /**
   * What a plan reads of the table that it changes. A reference with properties of its own does not
   * count, since files must not be rewritten in the format that those describe.
   */
  public List<PartitionFiles> scanned(Target.Changes target, QueryPlan plan) {
    return plan.scans().stream()
        .filter(scan -> scan.table().name().equals(target.table().name()))
        .filter(scan -> scan.handle().properties().equals(target.handle().properties()))
        .flatMap(scan -> of(scan).stream())
        .toList();
  }

  FileSummaries summaries() {
    return summaries;
  }

  Settings settings() {
    return settings;
  }
}
