using UnityEngine;

public class Hero : MonoBehaviour
{
    [SerializeField] float jumpSpeed = 8f;
    Rigidbody2D body;
    bool isGrounded;

    void Start()
    {
        body = GetComponent<Rigidbody2D>();
    }

    void Update()
    {
        if (Input.GetButtonDown("Jump") && isGrounded)
            body.velocity = new Vector2(body.velocity.x, jumpSpeed);
    }

    void OnCollisionEnter2D(Collision2D other)
    {
        isGrounded = true;
    }
}
