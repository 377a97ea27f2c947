package dev.skep.tables.warehouse;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.analyzer.LayoutRules;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.directory.DirectoryLayout;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.iceberg.IcebergLayout;
import dev.skep.tables.layout.CommitAttempts;
import dev.skep.tables.layout.LayoutOverlay;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;
import dev.skep.tables.layout.WriteIds;
import dev.skep.tables.transaction.UnlockedWriteIds;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layouts of one statement. Only here is it decided which one a table has. */
public final class TableLayouts implements LayoutRules {
  private final UnaryOperator<TableLayout> overlay;
  private final DirectoryLayout directories;
  private final Supplier<TableLayout> newTransactional;
  private @Nullable TableLayout transactional;
  private final Supplier<TableLayout> newIceberg;
  private @Nullable TableLayout iceberg;

  /** For analyzing or checking a statement. Running one takes those of its transaction. */
  public TableLayouts(Catalog catalog, Settings settings) {
    this(catalog, settings, new UnlockedWriteIds(), CommitAttempts.UNRECORDED, LayoutOverlay.NONE);
  }

  TableLayouts(
      Catalog catalog,
      Settings settings,
      WriteIds writeIds,
      CommitAttempts attempts,
      LayoutOverlay overlay) {
    this.overlay = overlay.forStatement(catalog, settings);
    this.directories = new DirectoryLayout(catalog, settings);
    this.newTransactional = () -> AcidLayout.of(directories, catalog, settings, writeIds);
    this.newIceberg = () -> IcebergLayout.open(directories, catalog, settings, attempts);
  }

  /** The catalogs refuse tables of any layout that is not known here. */
  public TableLayout of(Table table) {
    return overlay.apply(stored(table));
  }

  private TableLayout stored(Table table) {
    if (table.isTransactional()) {
      transactional = transactional == null ? newTransactional.get() : transactional;
      return transactional;
    }

    if (IcebergRecord.is(table)) {
      iceberg = iceberg == null ? newIceberg.get() : iceberg;
      return iceberg;
    }
    return directories;
  }

  /** The tables that may commit before the journal. A command may give one another layout. */
  static Set<TableName> committingOnTheirOwn(AnalyzedStatement statement) {
    return statement.outputs().stream()
        .flatMap(output -> Stream.ofNullable(output.table()))
        .filter(table -> IcebergRecord.is(table) || statement.targets().isEmpty())
        .map(Table::name)
        .collect(Collectors.toSet());
  }

  /** Judges what such a table has noted, which by now may be gone or of another layout. */
  CommitAttempts.Verdict settle(TableName table, String evidence) {
    return newIceberg.get().settle(table, evidence);
  }

  @Override
  public ChangeRules changeRules(Table table, Set<RowAction> actions) {
    return of(table).changes(table).rules(actions);
  }

  @Override
  public boolean deletesWholeFiles(Table table, ScanFilter rows) {
    return of(table).deletesWholeFiles(table, rows);
  }

  public RowChanges changes(Target.Changes target) {
    return of(target.table()).changes(target.table());
  }

  @Override
  public List<ScanField> virtualColumns(Table table) {
    return of(table).virtualColumns(table);
  }

  @Override
  public Table version(Table table, TableVersion version) {
    return of(table).version(table, version);
  }

  @Override
  public boolean numbersColumns(Table table) {
    return of(table).numbersColumns();
  }

  public RowArrangement arrangement(Target.Stored target) {
    if (target instanceof Target.IntoExport export) {
      return directories.arrangement(export.files());
    }
    return target instanceof Target.IntoTable into
        ? of(into.table()).arrangement(into)
        : RowArrangement.ANY;
  }

  TableWriter writer(Target.Stored target, int id, FilePlan files) {
    if (target instanceof Target.IntoExport export) {
      return directories.writer(export, id, files);
    }
    return target instanceof Target.IntoTable into
        ? of(into.table()).writer(into, id, files)
        : directories.writer((Target.IntoDirectory) target, id, files);
  }
}
