namespace Onrep {

/// <summary>
/// The whole C API, under its C names. Nothing here checks a pointer or a lifetime. A function with
/// pointers has two forms: one takes IntPtr for each, and one takes ref and byte[].
/// </summary>
public static partial class Raw {
    const string Library = "onrep";
}

}
