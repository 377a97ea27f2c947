package dev.skep.hive.metastore.server;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.events.PreEventContext;
import org.apache.hadoop.hive.metastore.events.PreReadDatabaseEvent;

/** Lets nobody read a database that has the property locked, as an authorizer would. */
public final class LockedDatabase extends MetaStorePreEventListener {
  public LockedDatabase(Configuration configuration) {
    super(configuration);
  }

  @Override
  @SuppressWarnings("PatternMatchingInstanceof") // Java 8.
  public void onEvent(PreEventContext event) throws MetaException {
    if (event instanceof PreReadDatabaseEvent
        && ((PreReadDatabaseEvent) event).getDatabase().getParameters().containsKey("locked")) {
      throw new MetaException("Permission denied");
    }
  }
}
