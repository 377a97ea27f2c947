package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.Rewrite;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.storage.EffectiveStorage;
import dev.skep.semantic.storage.SparkTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * LOAD DATA. Files are copied (LOCAL) or moved as they are. As in Hive, their rows are inserted
 * instead if they must be split into partitions or buckets, or if INPUTFORMAT names their format;
 * the files then stay where they were. An Iceberg table always gets the rows, since its files need
 * field ids and metrics.
 */
public final class LoadData implements SemanticAnalyzer {
  /** Hive's name for a bucket's file, which shows that it needs no splitting. */
  private static final String BUCKET_FILE = "[0-9]+_[0-9]+.*";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table = Definitions.stored(context.target(statement.child(1).child(0)), statement);
    SparkTable.checkWritable(table);
    Materialization.refuseWrite(table, statement.child(1).position());
    HiddenPartitions hidden = new HiddenPartitions(table, context.settings());
    Map<TableColumn, Literal> constants = hidden.valuesIn(statement.child(1));
    PartitionSpec spec =
        HiddenPartitions.exist(table)
            ? PartitionSpec.parse(null, table, context)
            : PartitionSpec.in(statement.child(1), table, context);
    AstNode literal = statement.child(0);
    boolean local = statement.has(AstKind.KW_LOCAL);
    boolean overwrite = statement.has(AstKind.KW_OVERWRITE);
    AllowedPaths allowed = AllowedPaths.of(context.settings());
    String written = DdlClauses.path(literal);
    String path =
        allowed.qualify(
            local && Locations.root(written).isEmpty() ? Locations.local(written) : written);
    if (local && !Locations.isLocal(path)) {
      throw ErrorCode.INVALID_PATH.at(
          literal.position(), path, "LOCAL needs a path on the local disk");
    }
    LooseFiles loose = new LooseFiles(context.settings());
    List<FileEntry> matches = loose.matches(path);
    // A pattern or a link may lead elsewhere than the path that was written.
    matches.forEach(match -> allowed.check(match.path()));
    List<FileEntry> files =
        matches.stream().flatMap(match -> loose.dataFiles(match.path()).stream()).toList();
    files.forEach(file -> allowed.check(file.path()));
    if (files.isEmpty()) {
      throw ErrorCode.INVALID_PATH.at(literal.position(), path, "No files matching path");
    }
    Optional<StorageFormat> named =
        statement
            .find(AstKind.TOK_INPUTFORMAT)
            .map(clause -> namedFormat(clause, table, context.settings()));
    StorageFormat format = named.orElseGet(() -> formatOfFiles(table));
    if (context.settings().get(DdlSettings.CHECK_LOADED_FILES)) {
      files.forEach(file -> loose.checkFormat(file, format, literal.position()));
    }
    boolean needsBuckets =
        table.storage().bucketing() != null
            && !files.stream().allMatch(file -> file.name().matches(BUCKET_FILE));
    if (named.isPresent() || needsBuckets || !spec.isComplete() || IcebergRecord.is(table)) {
      Target.Mode mode = overwrite ? Target.Mode.OVERWRITE : Target.Mode.APPEND;
      Table effective = EffectiveStorage.toWrite(table, context.settings());
      Target.IntoTable target =
          new Target.IntoTable(
              effective, table, mode, spec.staticValues(), hidden.onePartition(constants));
      return insert(matches, format, target, constants, path);
    }
    return new AnalyzedStatement.Command(
        "LOAD",
        List.of(Entity.directory(path), Entity.of(table)),
        List.of(Entity.of(table)),
        List.of(),
        effects -> effects.data(table).load(files, spec, overwrite, local));
  }

  /** An Iceberg table takes files in its default format, and finds their columns by name. */
  private static StorageFormat formatOfFiles(Table table) {
    if (!IcebergRecord.is(table)) {
      return table.effectiveFormat(table.storage());
    }
    String name = table.properties().getOrDefault(IcebergRecord.FILE_FORMAT, "parquet");
    return Formats.storedAs(name)
        .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("an Iceberg table stored as " + name))
        .withProperties(Map.of("orc.force.positional.evolution", "false"));
  }

  /** Nothing is written in this format, so any output format will do. */
  private static StorageFormat namedFormat(AstNode clause, Table table, Settings settings) {
    StorageFormat format =
        new StorageFormat(
            clause.child(1).stringValue(),
            clause.child(0).stringValue(),
            FormatClauses.parse(List.of(), settings).outputFormat(),
            table.storage().format().properties());
    new AllowedFormats(settings).checkClasses(format);
    return format;
  }

  /** The files hold the dynamic partition columns last, and none of the constant ones. */
  private static AnalyzedStatement insert(
      List<FileEntry> sources,
      StorageFormat format,
      Target.IntoTable target,
      Map<TableColumn, Literal> constants,
      String path) {
    Table table = target.recorded();
    List<TableColumn> stored =
        target.columns().stream().filter(column -> !constants.containsKey(column)).toList();
    List<Operator> scans = new ArrayList<>();
    for (FileEntry source : sources) {
      Storage storage = new Storage(stored, format, source.path());
      TableName name =
          new TableName(table.name().database(), table.name().table() + " (loaded files)");
      scans.add(
          Rewrite.scan(
              new Table(name, Table.Kind.EXTERNAL, storage, List.of(), Map.of(), null), null));
    }
    Operator rows =
        scans.size() == 1
            ? scans.get(0)
            : new Union(
                scans.get(0).output().stream().map(Column::renewed).toList(),
                scans,
                scans.stream().map(Operator::output).toList());
    List<Assignment> row = new ArrayList<>();
    for (TableColumn column : target.columns()) {
      Literal constant = constants.get(column);
      row.add(
          Assignment.fresh(
              column.name(),
              constant != null ? constant : rows.output().get(stored.indexOf(column))));
    }
    return Rewrite.query("LOAD", new Project(row, rows), target, Entity.directory(path), table);
  }
}
