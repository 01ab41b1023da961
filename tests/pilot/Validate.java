// Validate LIBRARY FILE...: writes beside each file, as FILE.issues, what the pilot finds in it.

import java.nio.file.Files;
import java.nio.file.Path;
import org.omg.sysml.interactive.SysMLInteractive;
import org.omg.sysml.interactive.SysMLInteractiveResult;

public class Validate {
  public static void main(String[] arguments) throws Exception {
    SysMLInteractive pilot = SysMLInteractive.getInstance();
    pilot.setApiBasePath("http://127.0.0.1:9"); // It is never asked, but its default is another party's server.
    pilot.loadLibrary(arguments[0]);
    for (int i = 1; i < arguments.length; ++i) {
      SysMLInteractiveResult result = pilot.process(Files.readString(Path.of(arguments[i])), false);
      boolean crashed = result.getException() != null;
      Files.writeString(Path.of(arguments[i] + ".issues"), crashed ? "ERROR:" + result.formatException() : result.formatIssues());
      // So that no file can lean on the declarations of an earlier one.
      if (!crashed) pilot.removeResource();
    }
  }
}
