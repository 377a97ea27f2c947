package dev.skep.server;

import dev.skep.exec.setting.Settings;
import dev.skep.server.login.UsersFile;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How the command line finds the server. */
public final class ThriftService implements Service {
  @Override
  public Running start(Engine engine, Settings settings, Consumer<String> notes) {
    return Server.start(engine, settings, notes);
  }

  @Override
  public Path addUser(Settings settings, String user, Supplier<String> password) {
    UsersFile users = UsersFile.of(settings);
    users.put(user, password.get());
    return users.path();
  }
}
