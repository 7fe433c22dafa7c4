// RUN: %migrates
// A raw pointer does not begin to own, a class may still live by value, and statics still die at exit.
#include <cstdio>
#include <functional>
#include <memory>
#include <set>
#include <vector>

struct Node
{
    const char* name;
    Node* parent = nullptr;
    std::vector<std::shared_ptr<Node>> children;
    std::function<void()> action;

    explicit Node(const char* name) : name(name) {}
    ~Node() { std::printf("%s dies\n", name); }

    Node* newChild(const char* childName);
    Node* init() { return this; }
    void print() { std::puts(name); }
    void remember()
    {
        action = [self = this] { self->print(); };
        action = std::bind(&Node::print, this);
    }

    static std::shared_ptr<Node> fallback;
};

std::shared_ptr<Node> Node::fallback = std::make_shared<Node>("static member");
static std::shared_ptr<Node> current;
typedef Node* Handle;

Node* Node::newChild(const char* childName)
{
    children.push_back(std::make_shared<Node>(childName));
    children.back()->parent = this;
    return children.back().get();
}

template <class T> struct Cursor
{
    T* at;
};

static void drop(Node* seen, std::shared_ptr<Node>& owner)
{
    seen->print();
    owner.reset();
    std::puts("dropped");
}

struct Later;
template <class... A> std::shared_ptr<Later> makeLater(A... arguments) { return std::make_shared<Later>(arguments...); }
struct Interface
{
    virtual ~Interface() { std::puts("the interface dies"); }
};
struct Later : Interface
{
};

static Node& instance()
{
    static const auto only = std::make_shared<Node>("static local");
    return *only;
}

int main()
{
    auto root = std::make_shared<Node>("root");
    auto child = root->newChild("child")->init();
    Handle handle = child;
    std::set<Node*> seen{root.get(), handle};
    Cursor<Node> cursor{root.get()};
    int number = 1;
    Cursor<int> other{&number};
    child->remember();
    child->action();
    drop(cursor.at, root);
    std::printf("%zu %d\n", seen.size(), *other.at);

    Node local("local");
    local.newChild("of a local");
    std::unique_ptr<Node> unique(new Node("unique"));
    current = std::make_shared<Node>("global");
    instance().print();
    std::unique_ptr<Interface> owned(new Later);
    makeLater();
}
