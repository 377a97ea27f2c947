package dev.skep.hive.metastore.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStoreEventListener;
import org.apache.hadoop.hive.metastore.events.InsertEvent;

/** Adds a line to the file inserts for each insert event: its files. */
public final class InsertRecorder extends MetaStoreEventListener {
  public InsertRecorder(Configuration configuration) {
    super(configuration);
  }

  @Override
  public void onInsert(InsertEvent event) {
    try {
      Files.write(
          Paths.get("inserts"),
          Collections.singleton(String.join(",", event.getFiles())),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
