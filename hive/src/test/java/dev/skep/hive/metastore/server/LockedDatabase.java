package dev.skep.hive.metastore.server;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.events.PreEventContext;
import org.apache.hadoop.hive.metastore.events.PreReadDatabaseEvent;
import org.apache.hadoop.security.UserGroupInformation;

/** Lets only the user whom its property locked names read a database, as an authorizer would. */
public final class LockedDatabase extends MetaStorePreEventListener {
  public LockedDatabase(Configuration configuration) {
    super(configuration);
  }

  @Override
  @SuppressWarnings("PatternMatchingInstanceof") // Java 8.
  public void onEvent(PreEventContext event) throws MetaException {
    if (event instanceof PreReadDatabaseEvent) {
      String reader = ((PreReadDatabaseEvent) event).getDatabase().getParameters().get("locked");
      if (reader != null && !reader.equals(caller())) {
        throw new MetaException("Permission denied");
      }
    }
  }

  private static String caller() throws MetaException {
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new MetaException(e.toString());
    }
  }
}
