package dev.skep.tables.directory;

import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.List;

/**
 * EXPORT by a query: the files of a new plain table, whose description goes to {@code _metadata}
 * and not to the catalog.
 */
record ExportWriter(Target.IntoExport target, TableWriter table, FilePlan files)
    implements TableWriter {
  @Override
  public Step step() {
    return table.step();
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    Staged staged = table.stage(notes, environment);
    Table exported = target.export().table();
    // All files are new, so the table's format and columns describe every partition.
    List<Partition> partitions =
        target.export().partitions().stream().map(each -> each.overwrittenIn(exported)).toList();
    String metadata = TableExport.codec().encode(new TableExport(exported, partitions));
    return warnings -> {
      staged.plan(warnings);
      for (Partition partition : partitions) {
        files.createDirectory(
            TableExport.dataFolder(target.location(), exported, partition.values()));
      }
      files.addText(Locations.child(target.location(), TableExport.METADATA), metadata);
      return List.of();
    };
  }
}
