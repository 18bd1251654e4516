//! A brain and the processes that it starts, as a job that Windows ends when our handle closes,
//! however we die.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Once;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION,
};

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// The documented way needs the main thread's handle, which `Child` does not give out.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 64],
}

pub struct Family {
    pub head: Child,
    job: OwnedHandle,
}

impl Family {
    /// The brain is suspended until it is in the job, so that none of its children is born outside.
    /// The new group keeps the console's Ctrl-C from it, where it would look like a crash.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        join_own_job();
        let job = new_job()?;
        let head = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let family = Self { head, job };
        let (job, process) = (family.job.as_raw_handle(), family.head.as_raw_handle());
        // SAFETY: `family` keeps both handles open.
        let running =
            unsafe { AssignProcessToJobObject(job, process) != 0 && NtResumeProcess(process) >= 0 };
        if running { Ok(family) } else { Err(io::Error::last_os_error()) }
    }

    /// Whether some thread is known to be computing or sleeping.
    pub fn is_busy(&self) -> bool {
        false
    }

    /// The sum of the members' peak working sets, in bytes.
    pub fn memory(&self) -> u64 {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; 64] };
        // SAFETY: the job is open, and the buffer has the layout and the length that we claim.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicProcessIdList,
                (&raw mut members).cast(),
                size_of::<Members>() as u32,
                null_mut(),
            );
        }
        let ids = members.ids.iter().take(members.listed as usize);
        ids.filter_map(|&id| peak_working_set(id as u32)).sum()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Failure means that it has already gone. The rest go when `job` closes.
        self.head.kill().and_then(|()| self.head.wait()).ok();
    }
}

/// Puts this process in a job too, which its children inherit. That ends a brain if we are killed
/// before we can give it a job of its own.
fn join_own_job() {
    static JOINED: Once = Once::new();
    JOINED.call_once(|| {
        // Closing the handle would end us, so only our exit does.
        if let Ok(job) = new_job().map(IntoRawHandle::into_raw_handle) {
            // SAFETY: the job is never closed, and the handle of this process is always valid.
            unsafe { AssignProcessToJobObject(job, GetCurrentProcess()) };
        }
    });
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for default security and no name; the result is null or a new handle.
    let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second flag keeps a crashed brain from waiting behind an error dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the job is open, and `limits` has the type and the length that we claim.
    let set = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    };
    if set != 0 { Ok(job) } else { Err(io::Error::last_os_error()) }
}

fn peak_working_set(id: u32) -> Option<u64> {
    // SAFETY: any id may be asked for; the result is null or a new handle.
    let process = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) }.ok()?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let length = size_of_val(&counters) as u32;
    // SAFETY: the process is open, and `counters` has the length that we claim.
    let read = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, length) };
    (read != 0).then_some(counters.PeakWorkingSetSize as u64)
}

/// # Safety
/// `handle` is null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller promises it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
